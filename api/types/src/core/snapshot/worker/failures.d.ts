import { UserError } from "../../errors.ts";
import type { Hash } from "../types.ts";
export declare function missingObject(hash: Hash, path?: string): UserError;
export declare function freeSpaceHint(): string;
/** Words the system errors that a user can do something about. */
export declare function explain(error: unknown, storeDir: string): Error;

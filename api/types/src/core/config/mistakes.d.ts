import * as v from "valibot";
import { type KeyPath } from "./tree.ts";
/** The part of `schema` that describes the value at `path`. Undefined if there is no such key. */
export declare function schemaAt(schema: unknown, path: KeyPath): unknown;
export declare function unknownKey(schema: v.GenericSchema, path: KeyPath): string;
export interface Mistake {
  path: KeyPath;
  message: string;
}
/** The first few ways in which `value` does not fit `schema`. */
export declare function findMistakes(schema: v.GenericSchema, value: unknown): Mistake[];

import type { Scope } from "../plugins/scope.ts";
import type { DiffSide } from "./timeline.ts";
/** What the user means by one side of a diff: a point of this session, or else a session by its id or name. */
export declare function diffSide({ timeline, sessions }: Pick<Scope, "timeline" | "sessions">, ref: string): DiffSide;

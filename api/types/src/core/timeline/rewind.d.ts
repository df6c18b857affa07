import type { FileRecord } from "../session/file-records.ts";
import type { TimelineContext } from "./context.ts";
import type { MoveKind, Plan, Point, RewindOptions } from "./types.ts";

type Target = Pick<Point, "id" | "title" | "head" | "position"> & {
  kind: Point["kind"] | "move";
};
export declare function planRewind(
  context: TimelineContext,
  point: Target,
  options: RewindOptions,
  kind?: MoveKind,
): Promise<Plan>;
/** Takes back the newest prompt, merge or compaction on the live path. */
export declare function planUndo(
  context: TimelineContext,
  prompts: readonly Point[],
  options: RewindOptions,
): Promise<Plan>;
/** The newest move of this session that has not been taken back. */
export declare function redoable({ ledger, session }: TimelineContext): FileRecord<"move"> | undefined;
export declare function planRedo(context: TimelineContext, options: RewindOptions): Promise<Plan>;

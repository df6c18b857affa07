import type { MoveResult, Plan } from "./types.ts";
/** Undefined when the files are as the conversation last saw them. */
export declare function moveNote(
  plan: Pick<Plan, "kind" | "head" | "files" | "basis">,
  result: MoveResult,
): string | undefined;
export declare function newFolderNote(from: string, to: string): string;
export declare function sharedFolderNote(opening: string, paths: readonly string[]): string;

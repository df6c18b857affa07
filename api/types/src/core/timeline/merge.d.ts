import type { FileChange } from "../snapshot/types.ts";
import type { TimelineContext } from "./context.ts";
import { type FileState } from "./file-state.ts";
import type { Plan, RewindOptions } from "./types.ts";
export declare function branchName({ session }: TimelineContext): string;
/** The files where two branches parted. For sessions that are no kin, those that `source` started with. */
export declare function forkState(receiver: TimelineContext, source: TimelineContext): Promise<FileState>;
/** A branch's files. In a folder that it shares with `other`, they are those that it last left there. */
export declare function branchState(
  branch: TimelineContext,
  other: TimelineContext,
  signal?: AbortSignal,
): Promise<FileState>;
export declare function planMerge(
  receiver: TimelineContext,
  source: TimelineContext,
  { paths, signal }: Pick<RewindOptions, "paths" | "signal">,
): Promise<Plan>;
/** What `branch` has changed since it parted from `other`. */
export declare function changesSinceFork(branch: TimelineContext, other: TimelineContext): Promise<FileChange[]>;
/** From the files of one branch to those of another. */
export declare function compareBranches(a: TimelineContext, b: TimelineContext): Promise<FileChange[]>;

import type { Part } from "./command-line.ts";
import { type Target } from "./policy.ts";
import type { Argument } from "./wrappers.ts";
export declare function changesFolder(part: Part): boolean;
/** Resolves arguments against every folder that the command line could be in, since any `cd` may fail or be skipped. */
export declare class WorkingFolders {
  readonly folders: string[];
  /** Some `cd` leads to a folder that is only known when it runs. */
  readonly unknown: boolean;
  constructor(workspace: string, parts: readonly Part[]);
  /** Whether `targets` gives all that the argument can stand for. */
  knows(arg: Argument): boolean;
  targets(arg: Argument): Target[];
}
/** The arguments that the part may read as files. */
export declare function readArguments(part: Part): Argument[];
/** The arguments that the part writes to, for the common programs that write. */
export declare function writtenArguments(part: Part): Argument[];

import { type Argument } from "./wrappers.ts";
/** One program that a command line would run. */
export interface Part {
  /** The `NAME=value` words before the program. */
  assignments: Argument[];
  /** The program and its arguments. Empty for a bare assignment. */
  words: Argument[];
  /** What it runs in turn, if it is a wrapper such as `env`, `xargs` or `sh -c`. */
  inner: Part[];
  transparent: boolean;
}
export interface CommandLine {
  parts: Part[];
  redirections: {
    file: Argument;
    writes: boolean;
  }[];
  /** It is not valid bash, or is nested too deeply to follow. */
  malformed: boolean;
  /** It runs something that is only known when it runs. */
  unclear: boolean;
}
/** Finds every program and redirection in a bash command line, through substitutions and wrappers. */
export declare function readCommandLine(source: string): CommandLine;
export declare function allParts(parts: readonly Part[]): Part[];

/** One argument of a command. */
export interface Argument {
  /** Without its quotes. */
  value: string;
  /** As it was written. */
  text: string;
  /** `glob` is expanded against file names; `unknown` is not known until the command runs. */
  kind: "literal" | "glob" | "unknown";
}
/** What a program that runs other programs has been asked to run. */
export interface Wrapped {
  commands: Argument[][];
  scripts: Argument[];
  /** It only passes the command on, so it needs no rule of its own. */
  transparent: boolean;
  /** There may be more than could be read from the arguments. */
  unclear: boolean;
}
/** What `program` would run with these arguments, or undefined if it is not known to run anything. */
export declare function unwrap(program: string, args: Argument[]): Wrapped | undefined;

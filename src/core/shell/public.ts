export { BoundedText } from "./bounded-text.ts";
export { childEnvironment } from "./environment.ts";
export type { ExecOptions, ExecResult, ShellSpawn } from "./types.ts";
export { userShellCommand } from "./user-shell.ts";

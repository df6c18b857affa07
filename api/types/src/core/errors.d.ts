/** A failure that the user can act on. It is shown as its message and hint, never with a stack. */
export declare class UserError extends Error {
  /** What to do next. */
  readonly hint: string | undefined;
  constructor(message: string, hint?: string, options?: ErrorOptions);
}
/** A command was called in the wrong way. The process exits with status 2. */
export declare class UsageError extends UserError {}
/** The message of anything thrown, followed by its hint if it has one. */
export declare function describeError(error: unknown): string;
/** Whether `error` is a system error with one of these codes, such as "ENOENT". */
export declare function hasCode(error: unknown, ...codes: string[]): boolean;
/** The result of `read`, or undefined if the file or folder that it reads does not exist. */
export declare function unlessMissing<T>(read: () => T): T | undefined;

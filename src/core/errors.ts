/** A failure that the user can act on. It is shown as its message and hint, never with a stack. */
export class UserError extends Error {
  /** What to do next. */
  readonly hint: string | undefined;

  constructor(message: string, hint?: string, options?: ErrorOptions) {
    super(message, options);
    this.hint = hint;
  }
}

/** A command was called in the wrong way. The process exits with status 2. */
export class UsageError extends UserError {}

/** The message of anything thrown, followed by its hint if it has one. */
export function describeError(error: unknown): string {
  if (error instanceof UserError && error.hint) return `${error.message}\n${error.hint}`;
  return error instanceof Error ? error.message : String(error);
}

/** Whether `error` is a system error with one of these codes, such as "ENOENT". */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === "object" && error !== null && "code" in error && codes.includes(String(error.code));
}

/** The result of `read`, or undefined if the file or folder that it reads does not exist. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

import { describeError } from "../errors.ts";
import { type Label, labelText } from "../i18n.ts";

/** A tool's failure. The model gets the English, and the screen shows the user's language. */
export class ToolError extends Error {
  readonly shown: string;

  constructor(label: Label, options?: ErrorOptions) {
    super(typeof label === "string" ? label : label.en, options);
    this.shown = labelText(label);
  }
}

/** What the user is told about anything that a tool threw. */
export function shownError(error: unknown): string {
  return error instanceof ToolError ? error.shown : describeError(error);
}

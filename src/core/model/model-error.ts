import { UserError } from "../errors.ts";

/** The agent recovers from the first three by changing the request. */
export type ModelFault = "tooLong" | "thinkingRejected" | "imageRejected" | "auth" | "other";

export class ModelError extends UserError {
  readonly fault: ModelFault;

  constructor(fault: ModelFault, message: string, hint?: string) {
    super(message, hint);
    this.fault = fault;
  }
}

import { UserError } from "../errors.ts";
/** The agent recovers from the first three by changing the request. */
export type ModelFault = "tooLong" | "thinkingRejected" | "imageRejected" | "auth" | "other";
export declare class ModelError extends UserError {
  readonly fault: ModelFault;
  constructor(fault: ModelFault, message: string, hint?: string);
}

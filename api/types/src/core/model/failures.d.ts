import type { ApiKey } from "../auth/keys.ts";
import type { Endpoint } from "./endpoint.ts";
import { ModelError } from "./model-error.ts";
export interface Route {
  endpoint: Endpoint;
  proxy: URL | undefined;
  key: ApiKey | undefined;
}
export interface Failure {
  error: ModelError;
  /** How many more attempts this kind of failure is worth. */
  retries: number;
  /** How long the server asked us to wait. */
  waitMs?: number | undefined;
}
/** What to tell the user about a failed attempt, and whether to try again. Undefined for a fault of our own. */
export declare function judgeFailure(error: unknown, route: Route): Failure | undefined;

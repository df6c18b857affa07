import type { ModelRequest } from "../model/provider.ts";
import type { Runner } from "./runner.ts";
/** Logs what the next request needs and the conversation lacks. */
export declare function logStandingContext(runner: Runner): Promise<void>;
/** The request for the live path. */
export declare function buildRequest(runner: Runner, model: string): Promise<ModelRequest>;

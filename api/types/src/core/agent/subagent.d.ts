import type { SubagentOptions, TurnResult } from "../plugins/scope.ts";
import type { Runner } from "./runner.ts";
export declare function runSubagent(parent: Runner, options: SubagentOptions): Promise<TurnResult>;

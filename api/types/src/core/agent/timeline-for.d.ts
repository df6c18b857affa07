import type { SnapshotRules } from "../snapshot/types.ts";
import { Timeline } from "../timeline/timeline.ts";
import type { Runner } from "./runner.ts";
/** A runner's timeline, connected to its hooks, its shell and its user. */
export declare function timelineFor(runner: Runner, rules: Partial<SnapshotRules>): Timeline;

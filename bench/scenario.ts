import type { Bench } from "./bench.ts";

export interface Scenario {
  name: string;
  /** What grows, and how the rows are measured. It is printed under the table. */
  method: string;
  /** What the size counts. */
  unit: string;
  /** The usual size; the scenario then runs again at ten times that. "tree" leaves both to `--files`. */
  size: number | "tree";
  run(bench: Bench, size: number): Promise<void>;
}

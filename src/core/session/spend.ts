import { addUsage, NO_USAGE, type Usage } from "./content.ts";
import type { SpendRecord } from "./records.ts";

/** What some requests add up to. */
export interface Spend {
  readonly requests: number;
  readonly usage: Usage;
  /** In US dollars, without the requests whose price is unknown. */
  readonly cost: number;
  /** The price of every request is known. */
  readonly priced: boolean;
}

export const NO_SPEND: Spend = { requests: 0, usage: NO_USAGE, cost: 0, priced: true };

export function addSpend(sum: Spend, { usage, cost }: SpendRecord): Spend {
  return {
    requests: sum.requests + 1,
    usage: addUsage(sum.usage, usage),
    cost: sum.cost + (cost ?? 0),
    priced: sum.priced && cost !== undefined,
  };
}

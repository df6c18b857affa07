import { countLeading } from "./binary-search.ts";

/** A line that both texts keep, and where it is in each. */
interface Anchor {
  old: number;
  next: number;
  previous: Anchor | undefined;
}

/** Where each line is, or -1 for one that is there more than once. */
function places(lines: readonly string[]): Map<string, number> {
  const found = new Map<string, number>();
  lines.forEach((line, index) => {
    found.set(line, found.has(line) ? -1 : index);
  });
  return found;
}

/** The most lines that are once in each text and in the same order, as in a patience diff. */
export function anchors(a: readonly string[], b: readonly string[]): Anchor[] {
  const inB = places(b);
  /** For each length, the chain of that length that ends soonest. */
  const chains: Anchor[] = [];
  for (const [line, old] of places(a)) {
    const next = inB.get(line) ?? -1;
    if (old < 0 || next < 0) continue;
    const shorter = countLeading(chains, (chain) => chain.next < next);
    chains[shorter] = { old, next, previous: chains[shorter - 1] };
  }
  const longest: Anchor[] = [];
  for (let anchor = chains.at(-1); anchor; anchor = anchor.previous) longest.push(anchor);
  return longest.reverse();
}

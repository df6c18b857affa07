import { diff3Merge } from "node-diff3";
import { MB } from "../entries.ts";
import type { MergeLabels } from "../types.ts";

const MAX_BYTES = 16 * MB;
/** The comparison's time grows with the number of pairs of equal lines. This many take about a second. */
const MAX_PAIRS = 50_000_000;

/** Merges line by line. Bytes are never decoded, so any encoding and line ending comes through as it was. */
export function merge3(
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
  labels: MergeLabels,
): { clean: boolean; bytes: Buffer } | undefined {
  if (ours.equals(theirs) || base.equals(theirs)) return { clean: true, bytes: ours };
  if (base.equals(ours)) return { clean: true, bytes: theirs };
  if ([base, ours, theirs].some((bytes) => bytes.length > MAX_BYTES || bytes.includes(0))) return undefined;
  const [o, a, b] = [lines(base), lines(ours), lines(theirs)];
  const shortest = Math.min(o.length, a.length, b.length);
  let head = 0;
  while (head < shortest && o[head] === a[head] && o[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shortest && o.at(-1 - tail) === a.at(-1 - tail) && o.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const middle = (all: string[]): string[] => all.slice(head, all.length - tail);
  if (equalPairs(middle(o), [...middle(a), ...middle(b)]) > MAX_PAIRS) return undefined;

  const newline = ours.includes("\r\n") ? "\r\n" : "\n";
  const marker = (text: string): string => Buffer.from(text + newline).toString("latin1");
  const side = (part: string[]): string => part.join("").replace(/[^\n]$/, (last) => last + newline);
  const regions = diff3Merge(middle(a), middle(o), middle(b), { excludeFalseConflicts: true });
  const merged = regions.map(({ ok, conflict }) =>
    conflict
      ? marker(`<<<<<<< ${labels.ours}`) +
        side(conflict.a) +
        marker("=======") +
        side(conflict.b) +
        marker(`>>>>>>> ${labels.theirs}`)
      : (ok?.join("") ?? ""),
  );
  const text = [...o.slice(0, head), ...merged, ...o.slice(o.length - tail)].join("");
  return { clean: regions.every((region) => !region.conflict), bytes: Buffer.from(text, "latin1") };
}

function lines(bytes: Buffer): string[] {
  return bytes.length === 0 ? [] : bytes.toString("latin1").split(/(?<=\n)/);
}

function equalPairs(base: string[], others: string[]): number {
  const counts = new Map<string, number>();
  for (const line of base) counts.set(line, (counts.get(line) ?? 0) + 1);
  return others.reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

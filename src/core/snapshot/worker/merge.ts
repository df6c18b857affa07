import { diff3Merge } from "node-diff3";
import { MB } from "../entries.ts";
import type { MergeLabels } from "../types.ts";

const MAX_BYTES = 16 * MB;
/** The comparison's time grows with the number of pairs of equal lines. This many take about a second. */
const MAX_PAIRS = 50_000_000;
/** From the first changed line to the last. The comparison takes about 500 bytes of memory for each. */
const MAX_LINES = 300_000;
const NEWLINE = 0x0a;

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
  const { head, tail } = sharedEnds(base, ours, theirs);
  const middle = (bytes: Buffer): string[] => lines(bytes.subarray(head, bytes.length - tail));
  const [o, a, b] = [middle(base), middle(ours), middle(theirs)];
  if (Math.max(o.length, a.length, b.length) > MAX_LINES || equalPairs(o, a.concat(b)) > MAX_PAIRS) return undefined;

  const newline = ours.includes("\r\n") ? "\r\n" : "\n";
  const marker = (text: string): string => Buffer.from(text + newline).toString("latin1");
  const side = (part: string[]): string => part.join("").replace(/[^\n]$/, (last) => last + newline);
  const regions = diff3Merge(a, o, b, { excludeFalseConflicts: true });
  const merged = regions.map(({ ok, conflict }) =>
    conflict
      ? marker(`<<<<<<< ${labels.ours}`) +
        side(conflict.a) +
        marker("=======") +
        side(conflict.b) +
        marker(`>>>>>>> ${labels.theirs}`)
      : (ok?.join("") ?? ""),
  );
  const parts = [base.subarray(0, head), Buffer.from(merged.join(""), "latin1"), base.subarray(base.length - tail)];
  return { clean: regions.every((region) => !region.conflict), bytes: Buffer.concat(parts) };
}

/** How many bytes of whole lines all three start with, and end with. */
function sharedEnds(o: Buffer, a: Buffer, b: Buffer): { head: number; tail: number } {
  const shortest = Math.min(o.length, a.length, b.length);
  let head = 0;
  for (let at = 0; at < shortest && o[at] === a[at] && o[at] === b[at]; at++) if (o[at] === NEWLINE) head = at + 1;
  let tail = 0;
  const last = (bytes: Buffer, back: number): number | undefined => bytes[bytes.length - back];
  const startsLine = (bytes: Buffer, back: number): boolean => (last(bytes, back + 1) ?? NEWLINE) === NEWLINE;
  for (let back = 1; head + back <= shortest; back++) {
    if (last(o, back) !== last(a, back) || last(o, back) !== last(b, back)) break;
    if (startsLine(o, back) && startsLine(a, back) && startsLine(b, back)) tail = back;
  }
  return { head, tail };
}

/** It stops at one line past the limit. */
function lines(bytes: Buffer): string[] {
  return bytes.length === 0 ? [] : bytes.toString("latin1").split(/(?<=\n)/, MAX_LINES + 1);
}

function equalPairs(base: string[], others: string[]): number {
  const counts = new Map<string, number>();
  for (const line of base) counts.set(line, (counts.get(line) ?? 0) + 1);
  return others.reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

import { diff3Merge } from "node-diff3";
import { equalHead, equalTail } from "../../equal-ends.ts";
import { MB } from "../entries.ts";
import type { MergeLabels } from "../types.ts";

const MAX_BYTES = 16 * MB;
/** The comparison's time grows with the number of pairs of equal lines. This many take about a second. */
const MAX_PAIRS = 50_000_000;
/** From the first changed line to the last. The comparison takes about 500 bytes of memory for each. */
const MAX_LINES = 300_000;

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
  const texts = [base, ours, theirs].map((bytes) => bytes.toString("latin1"));
  const { head, tail } = sharedLines(texts);
  const [o = [], a = [], b = []] = texts.map((text) => lines(text.slice(head, text.length - tail)));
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
function sharedLines(texts: readonly string[]): { head: number; tail: number } {
  const [first = ""] = texts;
  const head = first.slice(0, equalHead(texts)).lastIndexOf("\n") + 1;
  const tail = equalTail(texts, head);
  if (texts.every((text) => (text.at(-tail - 1) ?? "\n") === "\n")) return { head, tail };
  const nextLine = first.indexOf("\n", first.length - tail) + 1 || first.length;
  return { head, tail: first.length - nextLine };
}

/** It stops at one line past the limit. */
function lines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/, MAX_LINES + 1);
}

function equalPairs(base: string[], others: string[]): number {
  const counts = new Map<string, number>();
  for (const line of base) counts.set(line, (counts.get(line) ?? 0) + 1);
  return others.reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

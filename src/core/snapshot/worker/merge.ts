import { isDeepStrictEqual } from "node:util";
import { diff3Merge, type MergeRegion } from "node-diff3";
import { anchors } from "../../anchors.ts";
import { equalHead, equalTail } from "../../equal-ends.ts";
import { splitLines } from "../../split-lines.ts";
import { MB } from "../entries.ts";
import type { MergeLabels } from "../types.ts";

const MAX_BYTES = 16 * MB;
/** The comparison's time grows with the number of pairs of equal lines. This many take about a second. */
const MAX_PAIRS = 50_000_000;
/** From the first changed line to the last. The comparison takes about 500 bytes of memory for each. */
const MAX_LINES = 300_000;

type Part = [base: string[], ours: string[], theirs: string[]];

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
  const [o, a, b] = texts.map((text) => splitLines(text.slice(head, text.length - tail), MAX_LINES));
  const parts = o && a && b && comparableParts([o, a, b]);
  if (!parts) return undefined;

  const newline = ours.includes("\r\n") ? "\r\n" : "\n";
  const marker = (text: string): string => Buffer.from(text + newline).toString("latin1");
  const side = (part: string[]): string => part.join("").replace(/[^\n]$/, (last) => last + newline);
  const regions = parts.flatMap((part): MergeRegion<string>[] => {
    const ok = onlyChange(part);
    return ok ? [{ ok }] : diff3Merge(part[1], part[0], part[2], { excludeFalseConflicts: true });
  });
  const merged = regions.map(({ ok, conflict }) =>
    conflict
      ? marker(`<<<<<<< ${labels.ours}`) +
        side(conflict.a) +
        marker("=======") +
        side(conflict.b) +
        marker(`>>>>>>> ${labels.theirs}`)
      : (ok?.join("") ?? ""),
  );
  const bytes = [base.subarray(0, head), Buffer.from(merged.join(""), "latin1"), base.subarray(base.length - tail)];
  return { clean: regions.every((region) => !region.conflict), bytes: Buffer.concat(bytes) };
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

/** The whole, or else its parts between anchors. Undefined if even those would take too long. */
function comparableParts(whole: Part): Part[] | undefined {
  const [base, ours, theirs] = whole;
  if (base.length * (ours.length + theirs.length) <= MAX_PAIRS || equalPairs(whole) <= MAX_PAIRS) return [whole];
  const parts = cutAtAnchors(whole);
  const pairs = parts.reduce((sum, part) => sum + (onlyChange(part) ? 0 : equalPairs(part)), 0);
  return pairs <= MAX_PAIRS ? parts : undefined;
}

/** Cuts before and after each line that both sides have kept as an anchor. */
function cutAtAnchors([base, ours, theirs]: Part): Part[] {
  const inTheirs = new Map(anchors(base, theirs).map(({ old, next }) => [old, next]));
  const parts: Part[] = [];
  let [o, a, b] = [0, 0, 0];
  for (const { old, next } of anchors(base, ours)) {
    const their = inTheirs.get(old);
    if (their === undefined) continue;
    const kept = base.slice(old, old + 1);
    parts.push([base.slice(o, old), ours.slice(a, next), theirs.slice(b, their)], [kept, kept, kept]);
    [o, a, b] = [old + 1, next + 1, their + 1];
  }
  return [...parts, [base.slice(o), ours.slice(a), theirs.slice(b)]];
}

/** The merged lines, if they need no comparing because one side has changed nothing. */
function onlyChange([base, ours, theirs]: Part): string[] | undefined {
  return isDeepStrictEqual(base, ours) ? theirs : isDeepStrictEqual(base, theirs) ? ours : undefined;
}

function equalPairs([base, ours, theirs]: Part): number {
  const counts = new Map<string, number>();
  for (const line of base) counts.set(line, (counts.get(line) ?? 0) + 1);
  return ours.concat(theirs).reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

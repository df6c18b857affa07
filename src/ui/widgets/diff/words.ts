import { diffArrays } from "diff";
import type { TextRange } from "../../text/marks.ts";

const LONGEST_LINE = 1000;
/** Lines that share less than this were rewritten, and marking nearly every word would only be noise. */
const LEAST_SHARED = 0.4;

/** The words of a changed line that its other version lacks. Each Chinese character is a word. */
export function changedWords(before: string, after: string): Record<"removed" | "added", TextRange[]> {
  const none = { removed: [], added: [] };
  if (Math.max(before.length, after.length) > LONGEST_LINE) return none;
  const changes = diffArrays(words(before), words(after), { maxEditLength: 100 });
  const ranges: Record<"removed" | "added", TextRange[]> = { removed: [], added: [] };
  const offsets = { removed: 0, added: 0 };
  let shared = 0;
  for (const change of changes ?? []) {
    const text = change.value.join("");
    if (!change.added && !change.removed) shared += text.trim().length;
    for (const side of ["removed", "added"] as const) {
      if (change[side]) ranges[side].push([offsets[side], offsets[side] + text.length]);
      if (change[side] || !(change.added || change.removed)) offsets[side] += text.length;
    }
  }
  if (shared < LEAST_SHARED * Math.min(before.trim().length, after.trim().length)) return none;
  return { removed: bridged(ranges.removed, before), added: bridged(ranges.added, after) };
}

function words(line: string): string[] {
  return line.match(/[\w\u00c0-\u052f]+|\s+|.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gsu) ?? [];
}

/** Joins ranges that only spaces keep apart. */
function bridged(ranges: TextRange[], text: string): TextRange[] {
  const joined: TextRange[] = [];
  for (const [start, end] of ranges) {
    const last = joined.at(-1);
    if (last && text.slice(last[1], start).trim() === "") joined[joined.length - 1] = [last[0], end];
    else joined.push([start, end]);
  }
  return joined;
}

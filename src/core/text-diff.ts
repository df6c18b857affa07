import type { StructuredPatchHunk } from "diff";
import { equalHead, equalTail } from "./equal-ends.ts";
import { t } from "./i18n.ts";
import type { LineEdit } from "./line-edits.ts";
import { splitLines } from "./split-lines.ts";

/** From the first change of a file to its last. Each line of a diff takes about a hundred bytes. */
const MAX_SPAN = { lines: 300_000, characters: 16_000_000 };
const CONTEXT_LINES = 3;
const NO_NEWLINE = "\\ No newline at end of file";

function addLines(hunk: StructuredPatchHunk, sign: " " | "-" | "+", lines: string[]): void {
  if (sign !== "+") hunk.oldLines += lines.length;
  if (sign !== "-") hunk.newLines += lines.length;
  for (const line of lines) {
    if (line.endsWith("\n")) hunk.lines.push(sign + line.slice(0, -1));
    else hunk.lines.push(sign + line, NO_NEWLINE);
  }
}

/** Each edit with its context. Those whose contexts meet share a hunk. `first` is the number of the first line. */
function hunksOf(edits: LineEdit[], old: string[], next: string[], first: number): StructuredPatchHunk[] {
  const hunks: StructuredPatchHunk[] = [];
  let hunk: StructuredPatchHunk | undefined;
  for (const [index, { oldStart, oldEnd, newStart, newEnd }] of edits.entries()) {
    if (!hunk) {
      const context = old.slice(Math.max(0, oldStart - CONTEXT_LINES), oldStart);
      const start = first - context.length;
      hunk = { oldStart: start + oldStart, oldLines: 0, newStart: start + newStart, newLines: 0, lines: [] };
      hunks.push(hunk);
      addLines(hunk, " ", context);
    }
    addLines(hunk, "-", old.slice(oldStart, oldEnd));
    addLines(hunk, "+", next.slice(newStart, newEnd));
    const following = edits[index + 1]?.oldStart ?? Number.POSITIVE_INFINITY;
    const ends = following - oldEnd > 2 * CONTEXT_LINES;
    addLines(hunk, " ", old.slice(oldEnd, ends ? oldEnd + CONTEXT_LINES : following));
    if (ends) hunk = undefined;
  }
  return hunks;
}

/** The two texts without the equal lines at their ends, but for some context, and how many lines went before. */
function middles(before: string, after: string): { old: string; next: string; skipped: number } {
  let start = equalHead([before, after]);
  let end = before.length - equalTail([before, after], start);
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    const from = line === 0 ? start - 1 : start - 2;
    start = from < 0 ? 0 : before.lastIndexOf("\n", from) + 1;
    end = before.indexOf("\n", end) + 1 || before.length;
  }
  let skipped = 0;
  for (let at = before.indexOf("\n"); at >= 0 && at < start; at = before.indexOf("\n", at + 1)) skipped++;
  return { old: before.slice(start, end), next: after.slice(start, after.length - (before.length - end)), skipped };
}

/** Undefined if the change is too large to hold line by line. */
export async function textHunks(before: string, after: string): Promise<StructuredPatchHunk[] | undefined> {
  if (before === after) return [];
  const { old, next, skipped } = middles(before, after);
  const [a, b] = [old, next].map((span) => span.length <= MAX_SPAN.characters && splitLines(span, MAX_SPAN.lines));
  if (!a || !b) return undefined;
  const whole = { oldStart: 0, oldEnd: a.length, newStart: 0, newEnd: b.length };
  const edits = before && after ? (await import("./line-edits.ts")).lineEdits(a, b) : [whole];
  return hunksOf(edits, a, b, skipped + 1);
}

export function hunkLines(hunks: readonly StructuredPatchHunk[]): string[] {
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

/** A unified diff of one file, for the screen. `before` is undefined for a new file. */
export async function textPatch(name: string, before: string | undefined, after: string): Promise<string> {
  const side = (prefix: string): string => `${prefix}/${name.replace(/^\//, "").replaceAll("\n", "\\n")}`;
  const header = [`--- ${before === undefined ? "/dev/null" : side("a")}`, `+++ ${side("b")}`];
  const hunks = await textHunks(before ?? "", after);
  const lines = hunks ? hunkLines(hunks) : [t("The change is too large to show.", "改动过大，无法显示。")];
  return `${[...header, ...lines].join("\n")}\n`;
}

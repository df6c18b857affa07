import type { StructuredPatchHunk } from "diff";
import { equalHead, equalTail } from "./equal-ends.ts";
import { t } from "./i18n.ts";

/** Finding the smallest diff takes time in the square of its size. Past this, the text counts as rewritten. */
const MAX_EDITS = 1500;
/** From the first change of a file to its last. Each line of a diff takes about a hundred bytes. */
const MAX_SPAN = { lines: 300_000, characters: 16_000_000 };
const CONTEXT_LINES = 3;
const NO_NEWLINE = "\\ No newline at end of file";

function wholeHunk(before: string, after: string): StructuredPatchHunk {
  const [old = [], next = []] = [before, after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const marked = (sign: string, lines: string[]): string[] =>
    lines.flatMap((line) => (line.endsWith("\n") ? [sign + line.slice(0, -1)] : [sign + line, NO_NEWLINE]));
  const lines = [...marked("-", old), ...marked("+", next)];
  return { oldStart: 1, oldLines: old.length, newStart: 1, newLines: next.length, lines };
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

function tooLarge(span: string): boolean {
  const { lines, characters } = MAX_SPAN;
  return span.length > characters || (span.length > lines && span.split("\n", lines + 1).length > lines);
}

/** Undefined if the change is too large to hold line by line. */
export async function textHunks(before: string, after: string): Promise<StructuredPatchHunk[] | undefined> {
  if (before === after) return [];
  const { old, next, skipped } = middles(before, after);
  if (tooLarge(old) || tooLarge(next)) return undefined;
  if (!before || !after) return [wholeHunk(before, after)];
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch("", "", old, next, "", "", { context: CONTEXT_LINES, maxEditLength: MAX_EDITS });
  return (patch?.hunks ?? [wholeHunk(old, next)]).map((hunk) => {
    return { ...hunk, oldStart: hunk.oldStart + skipped, newStart: hunk.newStart + skipped };
  });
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

import { distance } from "fastest-levenshtein";
import { ToolError } from "timeloom/plugin";
import { numberedLines } from "./read.ts";

// Where an edit applies. Every text here has `\n` for its line ends.

export interface Match {
  start: number;
  end: number;
  replacement: string;
}

const USUAL_TAB_WIDTH = 4;
const MAX_REPLACEMENTS = 100_000;
/** The search for a near match holds each line apart. */
const MAX_LINES_SEARCHED = 300_000;
const MAX_LINES_COMPARED = 20_000;
const MAX_LINES_SHOWN = 40;

export function findMatches(text: string, old: string, replacement: string, all: boolean): Match[] {
  const starts = occurrences(text, old, all ? old.length : 1, all ? MAX_REPLACEMENTS + 1 : 100);
  if (starts.length > MAX_REPLACEMENTS) {
    const limit = MAX_REPLACEMENTS.toLocaleString("en");
    throw new ToolError({
      en: `old_string matches in over ${limit} places, which is too many for Edit. Use a command such as sed.`,
      zh: `要替换的文本出现了 ${limit} 次以上，超过了 Edit 的上限。`,
    });
  }
  if (starts.length > 1 && !all) {
    const count = starts.length === 100 ? "100+" : starts.length;
    throw new ToolError({
      en: `old_string matches in ${count} places. Add surrounding lines to single one out, or set replace_all.`,
      zh: `要替换的文本出现了 ${count} 次，无法确定是哪一处。`,
    });
  }
  if (starts.length > 0) return starts.map((start) => ({ start, end: start + old.length, replacement }));

  const lines = text.split("\n", MAX_LINES_SEARCHED + 1);
  if (lines.length > MAX_LINES_SEARCHED) {
    throw new ToolError({
      en: "old_string was not found. The file is too long to search for a near match, so copy the text exactly.",
      zh: "没有找到要替换的文本。文件过长，未查找近似的文本。",
    });
  }
  const match = matchIgnoringIndentation(lines, old, replacement);
  if (match) return [match];
  throw new ToolError({
    en: `old_string was not found. The closest text is:\n${closestText(text, lines, old)}`,
    zh: "没有找到要替换的文本。",
  });
}

function occurrences(text: string, part: string, step: number, most: number): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(part); at >= 0 && starts.length < most; at = text.indexOf(part, at + step))
    starts.push(at);
  return starts;
}

/** Whole lines that differ from `old` only in the space around them, if there is one such place. */
function matchIgnoringIndentation(lines: string[], old: string, replacement: string): Match | undefined {
  if (old.trim() === "") return undefined;
  const wanted = old.replace(/\n$/, "").split("\n");
  const trimmed = (some: string[]): string => `\n${some.map((line) => line.trim()).join("\n")}\n`;
  const haystack = trimmed(lines);
  const [at, another] = occurrences(haystack, trimmed(wanted), 1, 2);
  if (at === undefined) return undefined;
  if (another !== undefined) {
    throw new ToolError({
      en: "old_string matches only if indentation is ignored, and then in several places. Copy it exactly.",
      zh: "要替换的文本只有忽略缩进才能匹配，而且不止一处。",
    });
  }
  const first = haystack.slice(0, at).split("\n").length - 1;
  const found = lines.slice(first, first + wanted.length);
  const reindent = indentationMap(wanted, found, lines);
  if (!reindent) return undefined;

  // Lines that the edit repeats stay exactly as the file has them.
  const asFound = new Map(wanted.map((line, index) => [line, found[index]]));
  const start = lines.slice(0, first).reduce((length, line) => length + line.length + 1, 0);
  const takesLineEnd = old.endsWith("\n") && first + wanted.length < lines.length;
  return {
    start,
    end: start + found.join("\n").length + Number(takesLineEnd),
    replacement: replacement
      .split("\n")
      .map((line) => (line.trim() === "" ? "" : (asFound.get(line) ?? reindent(indentOf(line)) + line.trimStart())))
      .join("\n"),
  };
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** How the edit's indentation translates to the file's. Undefined if the two nest differently. */
function indentationMap(wanted: string[], found: string[], lines: string[]): ((indent: string) => string) | undefined {
  const known = new Map<string, string>();
  for (const [index, line] of wanted.entries()) {
    if (line.trim() === "") continue;
    const actual = indentOf(found[index] ?? "");
    if ((known.get(indentOf(line)) ?? actual) !== actual) return undefined;
    known.set(indentOf(line), actual);
  }
  const levels = [...known].sort(([a], [b]) => a.length - b.length);
  if (levels.some(([, actual], index) => actual.length <= (levels[index - 1]?.[1].length ?? -1))) return undefined;

  const [[from, to] = ["", ""], second] = levels;
  const unit = [to, second?.[1] ?? "", ...lines].find((line) => /^[ \t]/.test(line))?.[0] ?? " ";
  return (indent) => {
    const exact = known.get(indent);
    if (exact !== undefined) return exact;
    const sameUnit = (indent || from).startsWith(unit);
    const guess = sameUnit ? 1 : unit === "\t" ? 1 / USUAL_TAB_WIDTH : USUAL_TAB_WIDTH;
    const alone = !sameUnit && from !== "" && to !== "" ? to.length / from.length : guess;
    const scale = second ? (second[1].length - to.length) / (second[0].length - from.length) : alone;
    const width = Math.max(0, to.length + (indent.length - from.length) * scale);
    return unit.repeat(Math.floor(width)) + " ".repeat(Math.round((width % 1) / scale));
  };
}

/** The lines around the one that is most like the longest line of `old`. */
function closestText(text: string, lines: string[], old: string): string {
  if (text === "") return "(The file is empty.)";
  const wanted = old.split("\n").map((line) => line.trim().slice(0, 200));
  const anchor = wanted.reduce((longest, line) => (line.length > longest.length ? line : longest));
  let best = lines.findIndex((line) => line.includes(anchor));
  if (best < 0) {
    const distances = lines.slice(0, MAX_LINES_COMPARED).map((line) => distance(anchor, line.trim().slice(0, 200)));
    best = distances.indexOf(Math.min(...distances));
  }
  const first = Math.max(1, best - wanted.indexOf(anchor));
  return numberedLines(text, first, Math.min(wanted.length + 2, MAX_LINES_SHOWN));
}

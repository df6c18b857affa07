import { countLeading } from "../../../core/binary-search.ts";
import { t } from "../../../core/i18n.ts";
import { BLANK_LINE, type Line, pad, type Span, spaces, span, underlay } from "../../text/line.ts";
import { markRanges } from "../../text/marks.ts";
import { expandTabs } from "../../text/width.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { highlightCode, highlightVersion } from "../markdown/highlight.ts";
import { BLANK_ROW, type Row, type Rows, row, surelyFits, wrapRows } from "../rows.ts";
import { type CodeLine, type DiffLine, type FileLine, isCode, parseDiff } from "./parse.ts";
import { changedWords } from "./words.ts";

// This module brings the diff library with it, so import it with import().

/** Narrower than this, a diff is unified whatever was asked for. */
const SIDE_BY_SIDE_FROM = 70;
/** Lines are coloured this many at a time, which keeps most comments and strings of several lines whole. */
const COLOURED_TOGETHER = 100;
const ENTRIES_KEPT = 1000;

const LOOKS = {
  context: { sign: " ", tone: "faint", line: undefined },
  added: { sign: "+", tone: "added", line: "addedLine" },
  removed: { sign: "-", tone: "removed", line: "removedLine" },
} as const;

export interface DiffOptions {
  sideBySide?: boolean | undefined;
  /** Leaves out the file's name if the diff has only one file. */
  bare?: boolean | undefined;
}

/** Indexes of the lines that share rows: one, or in a side-by-side diff the left and right ones. */
type Entry = readonly [number] | readonly [left: number | undefined, right: number | undefined];

/** The rows of a unified diff. They are counted at once, but coloured and laid out only when asked for. */
export function renderDiff(diff: string, width: number, options: DiffOptions = {}): Rows {
  return new DiffRows(parseDiff(diff), width, options);
}

class DiffRows implements Rows {
  readonly length: number;
  readonly #lines: DiffLine[];
  readonly #width: number;
  /** The cells for one side, and for the digits of its numbers. */
  readonly #side: number;
  readonly #digits: number;
  readonly #partners: Map<number, number>;
  readonly #entries: Entry[];
  readonly #starts: number[] = [];
  readonly #laidOut = new Map<Entry, Row[]>();
  readonly #plain = new Map<Entry, Row[]>();
  readonly #coloured = new Map<DiffLine, Line>();
  #version = highlightVersion();

  constructor(lines: DiffLine[], width: number, { sideBySide, bare }: DiffOptions) {
    const others = lines.filter((line) => line.kind !== "file");
    this.#lines = bare && others.length > 0 && others.length === lines.length - 1 ? others : lines;
    const split = sideBySide === true && width >= SIDE_BY_SIDE_FROM;
    const highest = lines.reduce((most, line) => (isCode(line) ? Math.max(most, line.before, line.after) : most), 10);
    this.#width = width;
    this.#side = split ? Math.floor((width - 1) / 2) : width;
    this.#digits = String(highest).length;
    this.#partners = pairLines(this.#lines);
    this.#entries = this.#lines.flatMap((line, index): Entry[] => {
      if (!split || !isCode(line)) return [[index]];
      if (line.kind === "added") return this.#partners.has(index) ? [] : [[undefined, index]];
      return [[index, line.kind === "context" ? index : this.#partners.get(index)]];
    });
    let length = 0;
    for (const entry of this.#entries) {
      this.#starts.push(length);
      length += Math.max(...entry.map((index) => this.#height(index)));
    }
    this.length = length;
  }

  at(y: number, look?: "plain"): Row | undefined {
    if (this.#version !== highlightVersion() || this.#laidOut.size > ENTRIES_KEPT) {
      this.#version = highlightVersion();
      this.#laidOut.clear();
      this.#coloured.clear();
    }
    if (this.#plain.size > ENTRIES_KEPT) this.#plain.clear();
    const low = Math.max(0, countLeading(this.#starts, (start) => start <= y) - 1);
    const entry = this.#entries[low];
    if (!entry || y >= this.length) return undefined;
    const plain = look === "plain";
    const rows = (plain ? this.#plain : this.#laidOut).getOrInsertComputed(entry, () => this.#layOut(entry, plain));
    return rows[y - (this.#starts[low] ?? 0)] ?? BLANK_ROW;
  }

  get #textWidth(): number {
    return this.#side - this.#digits - 3;
  }

  #height(index: number | undefined): number {
    const line = index === undefined ? undefined : this.#lines[index];
    if (index === undefined || !line) return 0;
    if (!isCode(line)) return this.#layOut([index]).length;
    const text = expandTabs(line.text);
    return surelyFits(text, this.#textWidth) ? 1 : wrapRows([span(text)], this.#textWidth).length;
  }

  #layOut(entry: Entry, plain = false): Row[] {
    if (entry.length === 2) {
      const [left, right] = [this.#code(entry[0], "before", plain), this.#code(entry[1], "after", plain)];
      return Array.from({ length: Math.max(left.length, right.length) }, (_, y) =>
        row(
          ...pad(left[y]?.line ?? BLANK_LINE, this.#side),
          span(glyphs.vertical, "border"),
          ...(right[y]?.line ?? []),
        ),
      );
    }
    const [index] = entry;
    const line = this.#lines[index];
    switch (line?.kind) {
      case "file":
        return [...(index > 0 ? [BLANK_ROW] : []), ...wrapRows(fileHeading(line), this.#width)];
      case "gap":
        return [row(span(glyphs.ellipsis.padStart(this.#digits), "faint"))];
      case "note":
        return wrapRows([span(line.text, "muted")], this.#width);
      default:
        return this.#code(index, line?.kind === "removed" ? "before" : "after", plain);
    }
  }

  #code(index: number | undefined, numbering: "before" | "after", plain: boolean): Row[] {
    const line = index === undefined ? undefined : this.#lines[index];
    if (index === undefined || !isCode(line)) return [];
    const look = LOOKS[line.kind];
    const source = plain ? [span(expandTabs(line.text))] : this.#marked(line, index);
    return wrapRows(source, this.#textWidth).map((part, y) => {
      const number = (y === 0 ? String(line[numbering]) : "").padStart(this.#digits);
      const text = [span(`${number} ${look.sign} `, look.tone), ...part.line];
      const filled = look.line && !plain ? underlay(pad(text, this.#side), look.line) : text;
      return { line: filled, margin: this.#digits + 3, joiner: part.joiner };
    });
  }

  #marked(line: CodeLine, index: number): Line {
    if (!this.#coloured.has(line)) this.#colourAround(index);
    const coloured = this.#coloured.get(line) ?? BLANK_LINE;
    const partner = this.#lines[this.#partners.get(index) ?? -1];
    if (line.kind === "context" || !isCode(partner)) return coloured;
    const [before, after] = line.kind === "removed" ? [line, partner] : [partner, line];
    const ranges = changedWords(expandTabs(before.text), expandTabs(after.text))[line.kind];
    return markRanges(coloured, ranges, `${line.kind}Word`);
  }

  #colourAround(index: number): void {
    const first = index - (index % COLOURED_TOGETHER);
    let [start, end] = [index, index + 1];
    while (start > first && isCode(this.#lines[start - 1])) start--;
    while (end < first + COLOURED_TOGETHER && isCode(this.#lines[end])) end++;
    const code = this.#lines.slice(start, end).filter(isCode);
    for (const leftOut of ["added", "removed"]) {
      const version = code.filter((line) => line.kind !== leftOut);
      const text = version.map((line) => expandTabs(line.text)).join("\n");
      const coloured = highlightCode(text, version[0]?.language ?? "");
      for (const [at, line] of version.entries()) this.#coloured.set(line, coloured[at] ?? BLANK_LINE);
    }
  }
}

/** Pairs each removed line with the added line that takes its place, both ways. */
function pairLines(lines: DiffLine[]): Map<number, number> {
  const partners = new Map<number, number>();
  let removed: number[] = [];
  let paired = 0;
  lines.forEach(({ kind }, index) => {
    if (kind === "added") {
      const partner = removed[paired++];
      if (partner !== undefined) partners.set(index, partner).set(partner, index);
    } else if (kind !== "note") {
      if (kind !== "removed" || paired > 0) [removed, paired] = [[], 0];
      if (kind === "removed") removed.push(index);
    }
  });
  return partners;
}

function fileHeading({ path, change, added, removed }: FileLine): Line {
  const changes = { created: t(" (new)", "（新建）"), deleted: t(" (deleted)", "（已删除）"), changed: "" };
  const counts: Span[] = [];
  if (added > 0) counts.push(spaces(1), span(`+${added}`, "added"));
  if (removed > 0) counts.push(spaces(1), span(`-${removed}`, "removed"));
  return [span(path, "heading"), span(changes[change], "muted"), ...counts];
}

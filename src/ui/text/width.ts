import { eastAsianWidth } from "get-east-asian-width";

const PRINTABLE_ASCII = /^[ -~]*$/;
const ASCII_OR_BORDER = /^[ -~\u00b7\u2500-\u257f]*$/;
/** Each of these Chinese characters and marks takes two cells, and three bytes of UTF-8. */
const ASCII_OR_CHINESE = /^[ -~\u3000-\u3029\u4e00-\u9fff\uff01-\uff60]*$/;
/** Longer than any real cluster. It keeps the segmenter, which copies its input for every segment, linear. */
const LONGEST_CLUSTER = 64;

const widthOptions = { ambiguousAsWide: false };
let segmenter: Intl.Segmenter | undefined;
let invisible: RegExp | undefined;

/** Some CJK terminals draw symbols such as ● and → two cells wide. */
export function setAmbiguousWidth(cells: 1 | 2): void {
  widthOptions.ambiguousAsWide = cells === 2;
}

export function ambiguousWidth(): 1 | 2 {
  return widthOptions.ambiguousAsWide ? 2 : 1;
}

/** Two such code points never share a cluster, so most text needs no segmenter, which is slow to start. */
function standsAlone(code: number): boolean {
  if (code < 0x300) return code !== 0xad;
  if (code < 0x2010) return code >= 0x370 && code < 0x483;
  if (code < 0x2c00) return code < 0x2028 || (code > 0x202e && code < 0x2060) || code > 0x20ff;
  if (code < 0xa000) return code >= 0x3000 && (code < 0x302a || code > 0x302f) && code !== 0x3099 && code !== 0x309a;
  if (code < 0x10000) return (code >= 0xac00 && code <= 0xd7a3) || (code > 0xff00 && code < 0xff9e) || code === 0xfffd;
  return (code >= 0x1f300 && code < 0x1f3fb) || (code > 0x1f3ff && code < 0x40000);
}

/** The index just after the grapheme that starts at `start`. */
export function graphemeEnd(text: string, start: number): number {
  const code = text.codePointAt(start);
  if (code === undefined) return text.length;
  const end = start + (code > 0xffff ? 2 : 1);
  const next = text.codePointAt(end);
  if (next === undefined || (standsAlone(code) && standsAlone(next))) return end;
  segmenter ??= new Intl.Segmenter();
  const cluster = segmenter.segment(text.slice(start, start + LONGEST_CLUSTER)).containing(0);
  return cluster ? start + cluster.segment.length : end;
}

/** The index at which the grapheme that ends at `end` starts. */
export function graphemeStart(text: string, end: number): number {
  let start = Math.max(0, end - LONGEST_CLUSTER);
  for (let next = graphemeEnd(text, start); next < end && next > start; next = graphemeEnd(text, start)) start = next;
  return start;
}

export function* graphemes(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const end = graphemeEnd(text, start);
    yield text.slice(start, end);
    start = end;
  }
}

/** What is drawn for a code point that a terminal would obey, or that would reorder the text around it. */
function standIn(code: number): string | undefined {
  if (code < 0x20) return code === 9 ? " " : String.fromCharCode(0x2400 + code);
  if (code < 0x7f) return undefined;
  if (code === 0x7f) return "␡";
  const reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < 0xa0 || reorders || (code >= 0xd800 && code <= 0xdfff) ? "⍰" : undefined;
}

/** A grapheme as it is drawn: control characters become symbols such as ␛. Every cell passes through here. */
export function visibleGrapheme(grapheme: string): string {
  return standIn(grapheme.codePointAt(0) ?? 0) ?? (grapheme.length > 1 ? grapheme.toWellFormed() : grapheme);
}

/** The cells that one grapheme takes. A control character takes one, for its symbol. */
export function graphemeWidth(grapheme: string): 0 | 1 | 2 {
  const code = grapheme.codePointAt(0) ?? 0;
  if ((code < 0xa0 && grapheme.length === 1) || standIn(code)) return 1;
  if (!standsAlone(code)) {
    invisible ??= /^[\p{M}\p{Cf}]+$/u;
    if (invisible.test(grapheme)) return 0;
    if (code >= 0x1f1e6 && code <= 0x1f1ff) return 2;
  }
  if (grapheme.length > 1 && grapheme.includes("\ufe0f")) return 2;
  return eastAsianWidth(code, widthOptions);
}

/** Whether each code unit is surely drawn as it is, in one cell. That spares most text the walk over its graphemes. */
export function isNarrow(text: string): boolean {
  return (widthOptions.ambiguousAsWide ? PRINTABLE_ASCII : ASCII_OR_BORDER).test(text);
}

/** No fewer cells than the text takes, and for Chinese and ASCII no more, found without the walk. */
export function widthAtMost(text: string): number {
  if (isNarrow(text)) return text.length;
  // Only an ambiguous character can be wide in under three bytes.
  const bytes = Buffer.byteLength(text);
  return widthOptions.ambiguousAsWide ? bytes : (text.length + bytes) / 2;
}

export function textWidth(text: string): number {
  if (isNarrow(text)) return text.length;
  if (!widthOptions.ambiguousAsWide && ASCII_OR_CHINESE.test(text)) return widthAtMost(text);
  let width = 0;
  for (const grapheme of graphemes(text)) width += graphemeWidth(grapheme);
  return width;
}

/** The longest stretch of `text` from `start` that fits in `cells`: where it ends, and the cells it takes. */
export function fitText(text: string, cells: number, start = 0): { end: number; width: number } {
  const most = Math.max(0, Math.min(cells, text.length - start));
  // The unit after them may be a mark that joins the last.
  if (isNarrow(text.slice(start, start + most + 1))) return { end: start + most, width: most };
  let end = start;
  let width = 0;
  while (end < text.length) {
    const next = graphemeEnd(text, end);
    const taken = graphemeWidth(text.slice(end, next));
    if (width + taken > cells) break;
    width += taken;
    end = next;
  }
  return { end, width };
}

/** Replaces the tabs of one line by spaces up to the next stop. A tab that is left in is drawn as one space. */
export function expandTabs(text: string, size = 4): string {
  if (!text.includes("\t")) return text;
  return text.replace(/([^\t]*)(\t|$)/g, (_, before: string, tab: string) =>
    tab ? before + " ".repeat(size - (textWidth(before) % size)) : before,
  );
}

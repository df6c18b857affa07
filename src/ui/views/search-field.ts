import type { Drawing } from "../component.ts";
import { span, spread } from "../text/line.ts";
import type { TextRange } from "../text/marks.ts";
import { textWidth } from "../text/width.ts";
import { glyphs } from "../theme/glyphs.ts";
import type { Editor } from "../widgets/editor/editor.ts";

// What searching the history, the transcript and a page have in common.

const LONGEST_QUERY = 500;

/** Matches the text itself. Case counts only if the text has a capital. */
export function patternFor(query: string): RegExp {
  const literal = RegExp.escape(query.slice(0, LONGEST_QUERY));
  return new RegExp(literal, query === query.toLowerCase() ? "gi" : "g");
}

export function findAll(text: string, pattern: RegExp): TextRange[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: found, index }): TextRange[] =>
    found ? [[index, index + found.length]] : [],
  );
}

/** The row that takes the input's place during a search. */
export function searchField(field: Editor, label: string, status: string, width: number): Drawing {
  const lead = `${label} ${glyphs.pointer} `;
  const { lines, caret } = field.render(Math.max(4, width - textWidth(lead) - textWidth(status) - 1), 1);
  return {
    lines: [spread([span(lead, "accent bold"), ...(lines[0] ?? [])], [span(status, "muted")], width)],
    caret: { x: textWidth(lead) + (caret?.x ?? 0), y: 0 },
  };
}

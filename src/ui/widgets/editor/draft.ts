import * as v from "valibot";

/** A long paste. It stays in the text exactly, but is shown as one label and edited as one character. */
export const Fold = v.object({ start: v.number(), end: v.number(), lines: v.number() });
export type Fold = v.InferOutput<typeof Fold>;

/** Text with its folds, which are sorted and do not overlap. */
export const Draft = v.object({ text: v.string(), folds: v.array(Fold) });
export type Draft = v.InferOutput<typeof Draft>;

export function plainDraft(text: string): Draft {
  return { text, folds: [] };
}

export function foldedDraft(text: string): Draft {
  return { text, folds: [{ start: 0, end: text.length, lines: countLines(text) }] };
}

export function countLines(text: string): number {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** The part from `start` to `end`, neither of which may lie inside a fold. */
export function sliceDraft(draft: Draft, start: number, end = draft.text.length): Draft {
  const folds = draft.folds.filter((fold) => fold.start >= start && fold.end <= end);
  return { text: draft.text.slice(start, end), folds: shifted(folds, -start) };
}

export function joinDrafts(...parts: Draft[]): Draft {
  return parts.reduce((whole, part) => ({
    text: whole.text + part.text,
    folds: [...whole.folds, ...shifted(part.folds, whole.text.length)],
  }));
}

function shifted(folds: Fold[], by: number): Fold[] {
  return folds.map((fold) => ({ ...fold, start: fold.start + by, end: fold.end + by }));
}

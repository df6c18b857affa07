import { graphemeEnd, graphemeStart } from "../../text/width.ts";
import type { Draft, Fold } from "./draft.ts";

// Where the cursor goes from an offset. A fold counts as one character and as one word.

/** Words are looked for this far at most, so that a key costs the same in any text. */
const REACH = 1000;

let wordSegmenter: Intl.Segmenter | undefined;

export function previousCharacter({ text, folds }: Draft, at: number): number {
  const fold = folds.findLast(({ end }) => end <= at);
  return fold?.end === at ? fold.start : Math.max(fold?.end ?? 0, graphemeStart(text, at));
}

export function nextCharacter({ text, folds }: Draft, at: number): number {
  const fold = folds.find(({ start }) => start >= at);
  return fold?.start === at ? fold.end : Math.min(fold?.start ?? text.length, graphemeEnd(text, at));
}

export function previousWord(draft: Draft, at: number): number {
  const fold = draft.folds.findLast(({ end }) => end <= at);
  if (fold?.end === at) return fold.start;
  const from = Math.max(fold?.end ?? 0, at > REACH ? graphemeStart(draft.text, at - REACH + 1) : 0);
  return from + (words(draft.text.slice(from, at)).at(-1)?.start ?? 0);
}

export function nextWord(draft: Draft, at: number): number {
  const fold = draft.folds.find(({ start }) => start >= at);
  if (fold?.start === at) return fold.end;
  const { text } = draft;
  const to = Math.min(
    fold?.start ?? text.length,
    at + REACH < text.length ? graphemeStart(text, at + REACH) : Infinity,
  );
  return at + (words(text.slice(at, to))[0]?.end ?? to - at);
}

/** As Ctrl+W in a shell, a whole path or flag goes at once. Chinese has no spaces, so it goes by the word. */
export function previousSpacedWord(draft: Draft, at: number): number {
  let start = previousWord(draft, at);
  if (draft.folds.some((fold) => fold.start === start || fold.end === start)) return start;
  const limit = draft.folds.findLast(({ end }) => end <= start)?.end ?? 0;
  const lastToken = draft.text
    .slice(start, at)
    .trimEnd()
    .search(/\s\S+$/);
  if (lastToken >= 0) return start + lastToken + 1;
  if (draft.text.charCodeAt(start) > 0x2e7f) return start;
  while (start > limit && /[!-~]/.test(draft.text.charAt(start - 1))) start--;
  return start;
}

export function lineStart(draft: Draft, at: number): number {
  let from = at;
  for (;;) {
    const newline = from === 0 ? -1 : draft.text.lastIndexOf("\n", from - 1);
    const fold = foldAround(draft, newline);
    if (!fold) return newline + 1;
    from = fold.start;
  }
}

export function lineEnd(draft: Draft, at: number): number {
  let from = at;
  for (;;) {
    const newline = draft.text.indexOf("\n", from);
    const fold = foldAround(draft, newline);
    if (!fold) return newline < 0 ? draft.text.length : newline;
    from = fold.end;
  }
}

function foldAround({ folds }: Draft, index: number): Fold | undefined {
  return folds.find(({ start, end }) => start <= index && index < end);
}

/** Runs of letters and digits. Those in a script without spaces are divided by the dictionary. */
function words(text: string): { start: number; end: number }[] {
  return [...text.matchAll(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu)].flatMap(({ 0: run, index: start }) => {
    if (!/[\u0e00-\uffff]/.test(run)) return [{ start, end: start + run.length }];
    wordSegmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    return [...wordSegmenter.segment(run)].map(({ index, segment }) => ({
      start: start + index,
      end: start + index + segment.length,
    }));
  });
}

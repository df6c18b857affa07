import { lineEndAt, withLineFeeds } from "./line-ends.ts";
import { findMatches, type Match } from "./match.ts";

/** Applies an edit to a file's text. New lines end as their neighbours do, and all else stays as it is. */
export function replaceText(
  text: string,
  old: string,
  replacement: string,
  all: boolean,
): { text: string; count: number } {
  const plain = withLineFeeds(text);
  const lineFeeds = (part: string): string => part.replaceAll("\r\n", "\n");
  const matches = findMatches(plain, lineFeeds(old), lineFeeds(replacement), all);

  let offset = 0;
  let plainOffset = 0;
  const advanceTo = (plainTarget: number): number => {
    for (; plainOffset < plainTarget; plainOffset++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
    return offset;
  };
  const pieces: string[] = [];
  let copied = 0;
  for (const match of matches) {
    const { start, end, replacement: added } = narrowed(plain, match);
    const from = advanceTo(start);
    pieces.push(text.slice(copied, from), added.includes("\n") ? added.replaceAll("\n", lineEndAt(text, from)) : added);
    copied = advanceTo(end);
  }
  return { text: pieces.join("") + text.slice(copied), count: matches.length };
}

/** Without the context that the replacement repeats, whose line ends may be mixed. */
function narrowed(text: string, { start, end, replacement }: Match): Match {
  const shorter = Math.min(end - start, replacement.length);
  let head = 0;
  while (head < shorter && text[start + head] === replacement[head]) head++;
  let tail = 0;
  while (tail < shorter - head && text[end - 1 - tail] === replacement.at(-1 - tail)) tail++;
  return { start: start + head, end: end - tail, replacement: replacement.slice(head, replacement.length - tail) };
}

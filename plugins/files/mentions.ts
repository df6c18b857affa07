import { existsSync } from "node:fs";

/** A file or folder that a prompt names. */
export interface Mention {
  path: string;
  /** From `@file#L10-20`. */
  lines?: { offset: number; limit: number };
}

const MAX_CANDIDATES = 200;
const MAX_PATH_LENGTH = 1024;
const AT_MENTION = /(?<![\w@.])@(?:"([^"\n]{1,1024})"|((?:\\ |[^\s"，。；：！？、]){1,1024}))/g;
/** A terminal writes a dropped file's path in quotes, or with its spaces escaped. */
const WORD = /'([^'\n]{1,1024})'|"([^"\n]{1,1024})"|(?:\\ |[^\s，。；：！？、])+/g;
const UP_TO_IMAGE_EXTENSION = /^.*\.(png|jpe?g|gif|webp)(?![\w.]\w)/i;

/** The `@file` mentions and image paths in `text` that exist. */
export function findMentions(text: string, resolve: (path: string) => string): Mention[] {
  const found = new Map<string, Mention>();
  let candidates = 0;
  const existing = (spellings: string[]): string | undefined =>
    ++candidates > MAX_CANDIDATES ? undefined : spellings.find((path) => path !== "" && existsSync(resolve(path)));

  for (const [, quoted, bare = ""] of text.matchAll(AT_MENTION)) {
    const word = quoted ?? bare.replaceAll("\\ ", " ");
    const name = existing(quoted ? [quoted] : possibleEnds(word));
    if (name === undefined) continue;
    const [, from, to = from] = /^#L(\d+)(?:-L?(\d+))?/.exec(word.slice(name.length)) ?? [];
    const lines = from ? { offset: Number(from), limit: Math.max(1, Number(to) - Number(from) + 1) } : undefined;
    found.set(`${resolve(name)}#${from ?? ""}`, { path: resolve(name), lines });
  }
  for (const [word, single, double] of text.matchAll(WORD)) {
    if (word.length > MAX_PATH_LENGTH) continue;
    const [path] = UP_TO_IMAGE_EXTENSION.exec(single ?? double ?? word.replace(/\\(.)/g, "$1")) ?? [];
    const name = path && existing([path, path.replace(/^[\p{Script=Han}(`]+/u, "")]);
    if (name) found.set(`${resolve(name)}#`, { path: resolve(name) });
  }
  return [...found.values()];
}

/** Longest first: punctuation may follow a name, and Chinese follows it with no space. */
function possibleEnds(word: string): string[] {
  const ends = [...word.matchAll(/[#,;:!?)）`']|\.$|(?<=\w)\p{Script=Han}/gu)].map(({ index }) => index);
  return [
    word,
    ...ends
      .slice(0, 8)
      .reverse()
      .map((end) => word.slice(0, end)),
  ];
}

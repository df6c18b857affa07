/** The greatest length, up to `most`, that passes. Comparing halves is many times quicker than comparing characters. */
function longest(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let end = most; length < end;) {
    const middle = Math.ceil((length + end) / 2);
    if (agree(length, middle)) length = middle;
    else end = middle - 1;
  }
  return length;
}

/** How many characters all the texts start with. */
export function equalHead(texts: readonly string[]): number {
  return longest(shortest(texts), (from, to) => allEqual(texts.map((text) => text.slice(from, to))));
}

/** How many characters all the texts end with, leaving out their first `head`. */
export function equalTail(texts: readonly string[], head: number): number {
  return longest(shortest(texts) - head, (from, to) =>
    allEqual(texts.map((text) => text.slice(text.length - to, text.length - from))),
  );
}

function shortest(texts: readonly string[]): number {
  return Math.min(...texts.map(({ length }) => length));
}

function allEqual(parts: readonly string[]): boolean {
  return parts.every((part) => part === parts[0]);
}

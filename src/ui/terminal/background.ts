export type Background = "dark" | "light";

/** Asks the terminal for its background colour. One that does not know the question says nothing. */
export const BACKGROUND_QUERY = "\x1b]11;?\x07";

/** What a reply says of the background, if it is the answer to that question. */
export function backgroundOf(reply: string): Background | undefined {
  const channels = /^11;rgba?:([\da-f]+)\/([\da-f]+)\/([\da-f]+)/i.exec(reply)?.slice(1);
  if (!channels) return undefined;
  const [red = 0, green = 0, blue = 0] = channels.map((hex) => Number.parseInt(hex, 16) / (16 ** hex.length - 1));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 ? "light" : "dark";
}

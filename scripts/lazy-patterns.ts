import type { Plugin } from "rolldown";

/** The engine checks a pattern as it is made, and takes a tenth of a millisecond or more for each Unicode class. */
const MANY_CLASSES = 6;

const MAKE_PATTERN = String.raw`function makePattern(source, flags) {
  if (String(source).split("\\p{").length <= ${MANY_CLASSES}) return new RegExp(source, flags);
  let made;
  const pattern = () => (made ??= new RegExp(source, flags));
  return new Proxy({}, {
    get: (_, key) => (typeof pattern()[key] === "function" ? made[key].bind(made) : made[key]),
    set: (_, key, value) => Reflect.set(pattern(), key, value),
  });
}`;

/**
 * Makes marked's costliest patterns when they are first used. It builds those of every dialect as it loads, which
 * holds up the screen during the first reply, and most of them are never needed.
 */
export const lazyPatterns: Plugin = {
  name: "lazy-patterns",
  transform: {
    filter: { id: /node_modules\/marked(-cjk-friendly)?\/.*\.js$/ },
    handler: (code) => `${MAKE_PATTERN}\n${code.replaceAll("new RegExp(", "makePattern(")}`,
  },
};

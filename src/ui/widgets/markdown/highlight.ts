import { Signal } from "../../../core/signal.ts";
import { type Line, span } from "../../text/line.ts";
import { splitLines } from "../rows.ts";
import type * as Highlighter from "./highlighter.ts";
import { type Grammar, grammarFor } from "./languages.ts";

/** Past these sizes code is not coloured, since some grammars take more than linear time. */
const LONGEST_LINE = 1000;
const LONGEST_CODE = 30_000;

/** A grammar has loaded, so code that was drawn plain can be coloured; or it could not be, for this reason. */
export const grammarSettled = new Signal<{ error?: unknown }>();

const requested = new Set<string>();
const loaded = new Set<string>();
let highlighter: typeof Highlighter | undefined;

/** Changes when code would be coloured differently. Keep it beside anything laid out with `highlightCode`. */
export function highlightVersion(): number {
  return loaded.size;
}

/** One line for each line of `code`. The first use of a language gives plain lines and starts to load its grammar. */
export function highlightCode(code: string, label: string): Line[] {
  const grammar = grammarFor(label);
  if (grammar && !requested.has(grammar.name)) load(grammar);
  const small = code.length <= LONGEST_CODE && code.split("\n").every((line) => line.length <= LONGEST_LINE);
  if (!grammar || !highlighter || !loaded.has(grammar.name) || !small) return splitLines([span(code)]);
  return splitLines(highlighter.colour(code, grammar.name));
}

function load({ name, load: loadGrammar }: Grammar): void {
  requested.add(name);
  Promise.all([import("./highlighter.ts"), loadGrammar()]).then(
    ([module, definition]) => {
      highlighter = module;
      module.register(name, definition.default);
      loaded.add(name);
      grammarSettled.emit({});
    },
    (error: unknown) => grammarSettled.emit({ error }),
  );
}

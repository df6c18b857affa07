import type { Runner } from "../core/agent/runner.ts";
import { describeError } from "../core/errors.ts";
import type { Runtime } from "../core/runtime/runtime.ts";
import type { Unsubscribe } from "../core/signal.ts";

// Loads and compiles what a first reply and a first tool call need, while the model is still at work on them.

/** A turn that has been still for this long is waiting, or is over. */
const PAUSE_MS = 80;
/** Keys are answered between the steps. */
const BETWEEN_STEPS_MS = 4;

/** marked's costliest patterns. V8 compiles each once for Latin-1 text and once for any other, in up to 15 ms. */
const MARKDOWN = ["a", "文"].flatMap((word) => [
  word,
  `|${word}|\n|-|\n|${word}|`,
  `**${word}** \`${word}\``,
  `# _${word}_\n- [${word}](a)\n\n\`\`\`\n${word}\n\`\`\``,
]);

type Step = (runner: Runner) => Promise<unknown>;

async function layOut(text: string): Promise<void> {
  const { MarkdownLayout } = await import("../ui/widgets/markdown/markdown.ts");
  // A pattern becomes machine code at its second use.
  for (const width of [80, 81]) new MarkdownLayout().rows(text, width);
}

async function checkInput(): Promise<void> {
  const { schemaFaults } = await import("../core/plugins/schema-check.ts");
  schemaFaults({ type: "object", properties: { a: { type: "string" } }, required: ["a"] }, { a: "" });
}

export const STEPS: readonly Step[] = [
  ...MARKDOWN.map((text) => () => layOut(text)),
  checkInput,
  (runner) => runner.permissions.prepare(),
];

/** Takes each step once, in the pauses that follow the first prompt. A launch that gets no prompt takes none. */
export function rehearseInPauses(runtime: Runtime, steps: readonly Step[] = STEPS): Unsubscribe {
  const left = [...steps];
  let timer: NodeJS.Timeout | undefined;
  const take = async (runner: Runner): Promise<void> => {
    const before = timer;
    await left
      .shift()?.(runner)
      .catch((error: unknown) => runtime.notify(describeError(error), "error"));
    if (timer === before) takeAfter(BETWEEN_STEPS_MS);
  };
  const takeAfter = (ms: number): void => {
    clearTimeout(timer);
    const runner = left.length > 0 && runtime.sessions.opened.find(({ busy, lastTurn }) => busy || lastTurn);
    if (runner) timer = setTimeout(take, ms, runner).unref();
  };
  const unsubscribe = runtime.sessions.changed.subscribe(() => takeAfter(PAUSE_MS));
  return () => {
    unsubscribe();
    clearTimeout(timer);
    left.length = 0;
  };
}

import { addAbortListener, once } from "node:events";
import { Worker } from "node:worker_threads";
import { entryFile, hasCode } from "timeloom/plugin";

/** Scripts and styles are taken out before this is counted. */
const MAX_HTML_LENGTH = 1_000_000;
/** The time that a numbered list or nested elements take grows with the square of their number. */
const MAX_ELEMENTS = 25_000;
/** Even a small page can take the converter minutes or gigabytes, so it runs in a thread that can be stopped. */
const TIME_LIMIT_MS = 5000;
const MAX_HEAP_MB = 256;

export async function toMarkdown(page: string, signal: AbortSignal): Promise<string> {
  const whole = page.replace(/<(script|style)[\s>].*?(?:<\/\1>|$)/gis, "");
  const html = whole.slice(0, convertibleLength(whole));
  const text = (await convert(html, signal)) ?? plainText(html);
  return whole.length > html.length ? `${text}\n(The rest of the page is too long to convert.)` : text;
}

/** Undefined if the page needs more time, memory or stack than the thread has. */
async function convert(html: string, signal: AbortSignal): Promise<string | undefined> {
  const worker = new Worker(entryFile("html-worker"), {
    workerData: html,
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  let markdown: string | undefined;
  worker.on("message", (text: string) => (markdown = text));
  const stop = (): void => void worker.terminate();
  using _timer = setTimeout(stop, TIME_LIMIT_MS);
  using _interruption = addAbortListener(signal, stop);
  // Waits for the exit, since a thread that is being stopped can still run out of memory and report it.
  await once(worker, "exit").catch((error: unknown) => {
    if (!(error instanceof RangeError || hasCode(error, "ERR_WORKER_OUT_OF_MEMORY"))) throw error;
  });
  signal.throwIfAborted();
  return markdown;
}

function plainText(html: string): string {
  const text = html.replace(/<[^<>]*>/g, " ").replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "));
  return `(The page is too complex to convert. This is its text without the tags.)\n${text.trim()}`;
}

function convertibleLength(html: string): number {
  let elements = 0;
  for (const { index } of html.slice(0, MAX_HTML_LENGTH).matchAll(/<[a-z]/gi))
    if (++elements > MAX_ELEMENTS) return index;
  return MAX_HTML_LENGTH;
}

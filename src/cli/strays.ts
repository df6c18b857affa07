import { format } from "node:util";
import { describeError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import type { Notice } from "../core/runtime/runtime.ts";
import { PatientSignal, type Subscribable } from "../core/signal.ts";

/**
 * Turns what plugins let loose in the process into notices, until `release`. A stray timer or promise must not take
 * the sessions down, and `console.log` must neither vanish behind the screen nor break the JSON on standard output.
 */
export function catchStrays(env: NodeJS.ProcessEnv): { notices: Subscribable<Notice>; release(): void } {
  const notices = new PatientSignal<Notice>();
  const report = (error: unknown): void => {
    const detail = (env.TIMELOOM_DEBUG && error instanceof Error && error.stack) || describeError(error);
    notices.emit({ message: t(`Unexpected error: ${detail}`, `意外错误：${detail}`), tone: "error" });
  };
  const print = (...values: unknown[]): void => notices.emit({ message: format(...values), tone: undefined });
  const { log, info, debug, warn, error } = console;
  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print });
  process.on("uncaughtException", report);
  return {
    notices,
    release(): void {
      Object.assign(console, { log, info, debug, warn, error });
      process.off("uncaughtException", report);
    },
  };
}

import type { Sessions } from "../core/plugins/scope.ts";

/** Quick turns are over before the optimiser could cost anything. */
const AFTER_MS = 200;

/**
 * Keeps V8's optimising compiler off while a turn runs. Drawing a streamed reply runs much code a little each, and
 * compiling it costs nearly as much processor time as running it. What is already optimised stays so.
 */
export function restOptimiserDuringTurns(sessions: Sessions): void {
  let timer: NodeJS.Timeout | undefined;
  let resting = false;
  const rest = (now: boolean): void => {
    if (now !== resting) process.getBuiltinModule("node:v8").setFlagsFromString(now ? "--no-opt" : "--opt");
    resting = now;
  };
  sessions.changed.subscribe(() => {
    if (sessions.opened.some(({ status }) => status === "running")) {
      timer ??= setTimeout(rest, AFTER_MS, true).unref();
      return;
    }
    clearTimeout(timer);
    timer = undefined;
    rest(false);
  });
}

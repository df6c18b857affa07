import { describeError } from "../errors.ts";
import { t } from "../i18n.ts";
import { dueAt, putOff } from "./due.ts";
import type { SweepHost } from "./sweep.ts";

const DELAY_MS = 60_000;

/** Sweeps a minute after the launch, if the project has not been swept for a day. Quitting ends it at any point. */
export function scheduleSweep(
  host: SweepHost & { notify(message: string, tone: "error"): void },
  delayMs = DELAY_MS,
): void {
  const complain = (cause: string): void => {
    if (!host.store.closed.aborted)
      host.notify(t(`Old snapshots were not swept: ${cause}`, `未能清理旧快照：${cause}`), "error");
  };
  const run = (): void => {
    sweepIfDue(host, complain).catch((error: unknown) => complain(describeError(error)));
  };
  const timer = setTimeout(run, delayMs).unref();
  host.store.closed.addEventListener("abort", () => clearTimeout(timer));
}

async function sweepIfDue(host: SweepHost, complain: (cause: string) => void): Promise<void> {
  if (Date.now() < dueAt(host.project)) return;
  // The user has been told of a broken or untrusted plugin, and knows of a flag.
  if (host.plugins.missing().length > 0) return;
  const { sweepAll } = await import("./sweep.ts");
  const { failures } = await sweepAll(host, { dryRun: false, onlyDue: true });
  // Trouble in other projects is for `timeloom gc` to show.
  const failure = failures.find(({ project }) => project === host.project.root);
  if (!failure || host.store.closed.aborted) return;
  complain(failure.message);
  putOff(host.project, { deferred: false });
}

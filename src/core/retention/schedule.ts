import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import type { SweepHost } from "./sweep.ts";

const DELAY_MS = 60_000;
const HOUR_MS = 60 * 60 * 1000;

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
  const stamp = join(host.project.dataDir, "next-sweep");
  if (Date.now() < Date.parse(unlessMissing(() => readFileSync(stamp, "utf8")) ?? "")) return;
  // The user has been told of a broken or untrusted plugin, and knows of a flag.
  if (host.plugins.missing().length > 0) return;
  const { sweepAll } = await import("./sweep.ts");
  const { projects, failures } = await sweepAll(host, { dryRun: false });
  // Trouble in other projects is for `timeloom gc` to show.
  for (const { project, message } of failures) if (project === host.project.root) complain(message);
  if (host.store.closed.aborted) return;
  const deferred = projects.some(({ project, deferred }) => deferred && project === host.project.root);
  const due = new Date(Date.now() + (deferred ? HOUR_MS : 24 * HOUR_MS));
  writeFileSync(stamp, due.toISOString(), { mode: 0o600 });
}

import type { App } from "../plugins/app.ts";
import type { RichLine } from "../plugins/ui-api.ts";

/** What `timeloom doctor` prints, about the running program. */
export async function doctorReport(app: App): Promise<RichLine[]> {
  const { machineChecks, settingsChecks, pluginChecks, reportLines } = await import("./checks.ts");
  const { home, settings, plugins } = app;
  return reportLines([
    ...(await machineChecks(home)),
    ...settingsChecks(home, settings),
    ...pluginChecks(plugins.list()),
  ]);
}

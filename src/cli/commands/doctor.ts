import type { Command } from "commander";
import {
  type Check,
  failedCheck,
  machineChecks,
  pluginChecks,
  reportLines,
  settingsChecks,
} from "../../core/doctor/checks.ts";
import { t } from "../../core/i18n.ts";
import type { Cli } from "../context.ts";
import { plainText } from "../plain-text.ts";
import { settingsOnly } from "../settings.ts";

/** It must report on exactly those faults that keep Timeloom from starting. */
async function projectChecks(cli: Cli): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    checks.push(...settingsChecks(cli.home, settingsOnly(cli)));
    checks.push(...(await cli.withRuntime(({ plugins }) => pluginChecks(plugins.list()))));
  } catch (error) {
    checks.push(failedCheck(checks.length === 0 ? "settings" : "plugins", error));
  }
  return checks;
}

export default function doctor(command: Command, cli: Cli): void {
  command
    .description(t("check the installation, settings and plugins", "检查安装、设置和插件"))
    .option("--json", t("print JSON", "输出 JSON"))
    .action(async ({ json }: { json?: boolean }) => {
      const project = await projectChecks(cli);
      const checks = [...(await machineChecks(cli.home)), ...project];
      const ok = checks.every(({ status }) => status !== "error");
      if (json) cli.printJson({ ok, checks });
      else cli.print(plainText(reportLines(checks)));
      if (!ok) cli.status = 1;
    });
}

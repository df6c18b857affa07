import type { Command } from "commander";
import {
  type Check,
  check,
  failedCheck,
  machineChecks,
  pluginChecks,
  reportLines,
  settingsChecks,
} from "../../core/doctor/checks.ts";
import { t } from "../../core/i18n.ts";
import type { Runtime } from "../../core/runtime/runtime.ts";
import { keyConflicts } from "../../ui/input/conflicts.ts";
import { CommandTable } from "../../ui/input/table.ts";
import { shellCommands } from "../../ui/shell/commands/index.ts";
import { loadTheme } from "../../ui/theme/theme.ts";
import type { Cli } from "../context.ts";
import { plainText } from "../plain-text.ts";
import { settingsOnly } from "../settings.ts";

function screenChecks({ hooks, home, settings: { current } }: Runtime): Check[] {
  hooks.commands.tap("screen", (commands) => [...commands, ...shellCommands()]);
  const conflicts = keyConflicts(new CommandTable(hooks, current), current).join("\n");
  return [
    { id: "keys", status: conflicts ? "warning" : "ok", detail: conflicts || t("No conflicts.", "没有冲突。") },
    check("theme", () => {
      loadTheme(current.theme, home);
      return { status: "ok", detail: current.theme };
    }),
  ];
}

/** It must report on exactly those faults that keep Timeloom from starting. */
async function projectChecks(cli: Cli): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    checks.push(...settingsChecks(cli.home, settingsOnly(cli)));
    checks.push(
      ...(await cli.withRuntime((runtime) => [...screenChecks(runtime), ...pluginChecks(runtime.plugins.list())], {
        interactive: true,
      })),
    );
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

import { basename } from "node:path";
import type { Command } from "commander";
import { didYouMean } from "../../core/config/near-miss.ts";
import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import { sourceAt } from "../../core/plugins/discover.ts";
import { type InstallPlan, installPlugin, removePlugin } from "../../core/plugins/install.ts";
import { type PluginStatus, pluginSources } from "../../core/plugins/loader.ts";
import { scaffoldPlugin } from "../../core/plugins/scaffold.ts";
import { pluginState } from "../../core/plugins/state-label.ts";
import { childEnvironment } from "../../core/shell/environment.ts";
import { confirm } from "../confirm.ts";
import type { Cli } from "../context.ts";
import { settingsOnly } from "../settings.ts";

interface InstallFlags {
  yes?: boolean;
  runScripts?: boolean;
}

function describePlan(plan: InstallPlan, runScripts: boolean): string {
  const list = (entries: Record<string, string>, separator: string): string =>
    Object.entries(entries)
      .map((entry) => `\n    ${entry.join(separator)}`)
      .join("") || t(" none", "无");
  const scripts = runScripts
    ? t("Install scripts, which will run, as will those of dependencies:", "安装脚本（将会运行，依赖的脚本也会运行）：")
    : t("Install scripts, which will not run:", "安装脚本（不会运行）：");
  return [
    [plan.name, plan.version, plan.description && `- ${plan.description}`].filter(Boolean).join(" "),
    t(`  From: ${plan.source}`, `  来源：${plan.source}`),
    t(`  Into: ${plan.destination}`, `  位置：${plan.destination}`) +
      (plan.replaces ? t(" (replacing it)", "（将替换现有版本）") : ""),
    t("  Dependencies:", "  依赖：") + list(plan.dependencies, " "),
    `  ${scripts}${list(plan.scripts, ": ")}`,
    t(
      "It will run in every project with your rights: it can read your files and API key, and run commands.",
      "它将以你的权限在所有项目中运行：可以读取你的文件和 API 密钥，并执行命令。",
    ),
  ].join("\n");
}

async function install(cli: Cli, spec: string, { yes = false, runScripts = false }: InstallFlags): Promise<void> {
  const installed = await installPlugin(spec, {
    home: cli.home,
    cwd: cli.cwd,
    env: childEnvironment(cli.env, settingsOnly(cli).current),
    runScripts,
    async confirm(plan) {
      cli.print(describePlan(plan, runScripts));
      return yes || confirm(cli, t("Install it?", "要安装吗？"));
    },
  });
  if (!installed) throw new UserError(t("Nothing was installed.", "未安装任何内容。"));
  const { name } = installed;
  cli.print(
    t(`Installed ${name}. A running Timeloom needs /reload.`, `已安装 ${name}。正在运行的 Timeloom 需执行 /reload。`),
  );
}

/** Loads them, since only then is it known what each calls itself and whether it works. */
function loadedPlugins(cli: Cli): Promise<PluginStatus[]> {
  return cli.withRuntime(({ plugins }) => plugins.list());
}

/** The name of the file that holds the plugin. Throws if there is none. Plugins are run only if no file has this name. */
async function fileNameOf(cli: Cli, name: string): Promise<string> {
  const onDisk = pluginSources({ home: cli.home, root: cli.cwd }).map((source) => source.name);
  const names = [...onDisk, ...(await cli.plugins()).bundled.map((plugin) => plugin.name)];
  if (names.includes(name)) return name;
  const found = (await loadedPlugins(cli)).find((plugin) => plugin.name === name);
  if (found?.path) return sourceAt(found.path, found.origin).name;
  const hint = didYouMean(name, names);
  throw new UserError(
    t(`There is no plugin named "${name}".${hint}`, `没有名为“${name}”的插件。${hint}`),
    t("See `timeloom plugin list`.", "可用 `timeloom plugin list` 查看。"),
  );
}

async function setEnabled(cli: Cli, name: string, enabled: boolean): Promise<void> {
  const settings = settingsOnly(cli);
  await fileNameOf(cli, name);
  await settings.set(["plugins", name, "enabled"], enabled);
  const winner = settings.origins(["plugins", name, "enabled"]).at(-1);
  if (winner && winner.value !== enabled) {
    throw new UserError(t(`Saved, but ${winner.source} overrides it.`, `已保存，但被 ${winner.source} 覆盖。`));
  }
  cli.print(enabled ? t(`Enabled ${name}.`, `已启用 ${name}。`) : t(`Disabled ${name}.`, `已停用 ${name}。`));
}

export default function plugin(command: Command, cli: Cli): void {
  command.description(t("install, list, remove or write plugins", "安装、列出、移除或编写插件"));

  command
    .command("install <source>")
    .description(
      t(
        "install from an npm name, git URL, tarball, folder or file",
        "从 npm 包名、git 地址、压缩包、文件夹或文件安装",
      ),
    )
    .option("-y, --yes", t("do not ask", "不询问"))
    .option("--run-scripts", t("let npm run install scripts", "允许 npm 运行安装脚本"))
    .action((spec: string, flags: InstallFlags) => install(cli, spec, flags));

  command
    .command("list")
    .description(t("show each plugin and its state", "列出各插件及其状态"))
    .option("--json", t("print JSON", "输出 JSON"))
    .action(async ({ json }: { json?: boolean }) => {
      const plugins = await loadedPlugins(cli);
      if (json) return cli.printJson(plugins);
      for (const status of plugins) {
        cli.print(`${status.name.padEnd(18)} ${pluginState(status).text}  ${status.path ?? ""}`.trimEnd());
      }
    });

  command
    .command("remove <name>")
    .description(t("delete an installed plugin", "删除已安装的插件"))
    .action(async (name: string) => {
      removePlugin(cli.home, await fileNameOf(cli, name));
      cli.print(t(`Removed ${name}.`, `已移除 ${name}。`));
    });

  command
    .command("enable <name>")
    .description(t("load a plugin again", "启用插件"))
    .action((name: string) => setEnabled(cli, name, true));

  command
    .command("disable <name>")
    .description(t("stop loading a plugin", "停用插件"))
    .action((name: string) => setEnabled(cli, name, false));

  command
    .command("new <name>")
    .description(t("make a plugin's folder, with types and a test", "创建插件文件夹，附带类型和测试"))
    .action((name: string) => {
      const folder = scaffoldPlugin(cli.cwd, name);
      cli.print(t(`Made ${folder}. Next:`, `已创建 ${folder}。接下来：`));
      cli.print(`  cd ${basename(folder)}\n  npm test\n  timeloom --plugin-dir .`);
    });
}

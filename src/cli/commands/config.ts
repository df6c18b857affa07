import { join } from "node:path";
import { type Command, Option } from "commander";
import { describeGrants } from "../../core/config/ask-trust.ts";
import { parseKey, parseValue, saveSetting, settingLine, settingRow, settingRows } from "../../core/config/listing.ts";
import type { SaveTarget } from "../../core/config/store.ts";
import { t } from "../../core/i18n.ts";
import { packageRoot } from "../../core/install.ts";
import { confirm } from "../confirm.ts";
import type { Cli } from "../context.ts";
import { plainText } from "../plain-text.ts";
import { settingsOnly, settingsToRead } from "../settings.ts";

interface TargetFlags {
  project?: boolean;
  local?: boolean;
}

function targetOf({ project, local }: TargetFlags): SaveTarget {
  return project ? "project" : local ? "local" : "user";
}

function addTargetFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--project", t("in .timeloom/settings.json", "写入 .timeloom/settings.json")).conflicts("local"),
    )
    .option("--local", t("in .timeloom/settings.local.json", "写入 .timeloom/settings.local.json"));
}

async function trust(cli: Cli, { revoke, yes }: { revoke?: boolean; yes?: boolean }): Promise<void> {
  const { trust } = settingsOnly(cli);
  if (revoke) {
    await trust.revoke();
    return cli.print(t(`Nothing in ${cli.cwd} is trusted now.`, `已撤销对 ${cli.cwd} 的全部信任。`));
  }
  if (trust.pending.length === 0) return cli.print(t("Nothing waits for trust.", "没有待信任的内容。"));
  cli.print(plainText(describeGrants(trust.pending)));
  const agreed = yes || (await confirm(cli, t("Trust these?", "信任以上内容吗？")));
  if (agreed) await trust.accept(trust.pending);
  else cli.status = 1;
  cli.print(
    agreed ? t("Trusted, until they change.", "已信任，内容变化后需重新确认。") : t("Not trusted.", "未信任。"),
  );
}

export default function config(command: Command, cli: Cli): void {
  const json = t("print JSON", "输出 JSON");
  command.description(t("show or change settings", "查看或修改设置"));

  command
    .command("list", { isDefault: true })
    .description(t("show every setting, and the file it came from", "列出所有设置及其来源文件"))
    .option("--json", json)
    .action((flags: { json?: boolean }) => {
      const rows = settingRows(settingsToRead(cli));
      if (flags.json) cli.printJson(rows.map(({ key, value = null, sources }) => ({ key, value, sources })));
      else cli.print(rows.map(settingLine).join("\n"));
    });

  command
    .command("get <key>")
    .description(t("show one setting; its file goes to standard error", "显示一项设置；来源文件输出到标准错误"))
    .option("--json", json)
    .action((name: string, flags: { json?: boolean }) => {
      const row = settingRow(settingsToRead(cli), parseKey(name));
      const { key, value, sources } = row;
      if (flags.json) return cli.printJson({ key, value: value ?? null, sources });
      if (value === undefined) return cli.warn(settingLine(row));
      cli.print(typeof value === "string" ? value : JSON.stringify(value, null, 2));
      cli.warn(t(`from ${sources.join(", ")}`, `来自 ${sources.join(", ")}`));
    });

  addTargetFlags(command.command("set <key> <value>"))
    .description(t("save a setting, by default in your own file", "保存一项设置，默认写入用户设置文件"))
    .action(async (key: string, text: string, flags: TargetFlags) => {
      const settings = settingsOnly(cli);
      const path = parseKey(key);
      cli.print(await saveSetting(settings, path, parseValue(path, text), targetOf(flags)));
    });

  addTargetFlags(command.command("unset <key>"))
    .description(t("remove a setting from a file", "从文件中移除一项设置"))
    .action(async (key: string, flags: TargetFlags) => {
      cli.print(await saveSetting(settingsOnly(cli), parseKey(key), undefined, targetOf(flags)));
    });

  command
    .command("trust")
    .description(t("review and trust this project's plugins, hooks and grants", "查看并信任此项目的插件、钩子和授权"))
    .option("-y, --yes", t("do not ask", "不询问"))
    .option("--revoke", t("take back all trust in this project", "撤销对此项目的全部信任"))
    .action((flags: { revoke?: boolean; yes?: boolean }) => trust(cli, flags));

  command
    .command("schema")
    .description(t("print the path of the JSON Schema", "输出 JSON Schema 的路径"))
    .action(() => cli.print(join(packageRoot, "config", "settings.schema.json")));
}

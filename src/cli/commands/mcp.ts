import { type Command, InvalidArgumentError, Option } from "commander";
import { serverTarget } from "../../core/config/listing.ts";
import type { McpServer } from "../../core/config/schema.ts";
import type { SaveTarget, SettingsStore } from "../../core/config/store.ts";
import { UsageError, UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Cli } from "../context.ts";
import { settingsOnly, settingsToRead } from "../settings.ts";

const SCOPES = ["local", "project", "user"] as const satisfies SaveTarget[];

type Pairs = Record<string, string>;

interface AddFlags {
  scope: SaveTarget;
  transport?: "stdio" | "http" | "sse";
  env?: Pairs;
  header?: Pairs;
}

function pairsAt(separator: string): (text: string, earlier?: Pairs) => Pairs {
  return (text, earlier) => {
    const at = text.indexOf(separator);
    if (at > 0) return { ...earlier, [text.slice(0, at).trim()]: text.slice(at + 1).trim() };
    throw new InvalidArgumentError(t(`Write it as NAME${separator}value.`, `请写成 名称${separator}值。`));
  };
}

function serverFrom(target: string, args: string[], { transport, env, header }: AddFlags): McpServer {
  const type = transport ?? (/^https?:\/\//.test(target) ? "http" : "stdio");
  if (type === "stdio" && !header) return { command: target, args, env };
  if (type !== "stdio" && !env && args.length === 0) return { type, url: target, headers: header };
  throw new UsageError(
    t(
      "A command takes arguments and --env, and a URL takes --header.",
      "命令可带参数和 --env，网址可带 --header，两者不能混用。",
    ),
  );
}

function scopesWith(settings: SettingsStore, name: string): SaveTarget[] {
  const sources = settings.origins(["mcpServers", name]).map(({ source }) => source);
  return SCOPES.filter((scope) => sources.includes(settings.file(scope)));
}

async function add(settings: SettingsStore, name: string, server: McpServer, scope: SaveTarget): Promise<string> {
  await settings.set(["mcpServers", name], server, scope);
  return t(`Added ${name} to ${settings.file(scope)}.`, `已将 ${name} 添加到 ${settings.file(scope)}。`);
}

function alreadyThere(name: string, file: string): string {
  return t(`${name} is already in ${file}, and stays as it is.`, `${file} 中已有 ${name}，未做改动。`);
}

async function importServers(cli: Cli): Promise<void> {
  const { claudeServers } = await import("../../core/import/mcp-servers.ts");
  const settings = settingsOnly(cli);
  const found = claudeServers(cli.env, cli.cwd);
  if (found.length === 0)
    cli.print(t("Claude Code has no MCP servers for this folder.", "Claude Code 没有用于此文件夹的 MCP 服务器。"));
  for (const { name, server, scope } of found) {
    const known = scopesWith(settings, name).includes(scope);
    cli.print(known ? alreadyThere(name, settings.file(scope)) : await add(settings, name, server, scope));
  }
}

function list(cli: Cli, { json }: { json?: boolean }): void {
  const settings = settingsToRead(cli);
  const rows = Object.keys(settings.current.mcpServers).map((name) => ({
    name,
    target: serverTarget(settings, name),
    source: settings.origins(["mcpServers", name]).at(-1)?.source,
  }));
  if (json) cli.printJson(rows);
  else if (rows.length === 0) cli.print(t("No MCP servers.", "没有 MCP 服务器。"));
  else for (const { name, target, source } of rows) cli.print(`${name}  ${target}  (${source})`);
}

async function remove(cli: Cli, name: string, flags: { scope?: SaveTarget }): Promise<void> {
  const settings = settingsToRead(cli);
  const scope = scopesWith(settings, name).find((each) => each === (flags.scope ?? each));
  if (!scope) {
    throw new UserError(
      t(`Timeloom's settings have no MCP server ${name}.`, `Timeloom 的设置中没有 MCP 服务器 ${name}。`),
      t("`timeloom mcp list` names the file of each.", "`timeloom mcp list` 会列出各服务器所在的文件。"),
    );
  }
  await settings.set(["mcpServers", name], undefined, scope);
  cli.print(t(`Removed ${name} from ${settings.file(scope)}.`, `已从 ${settings.file(scope)} 中移除 ${name}。`));
}

export default function mcp(command: Command, cli: Cli): void {
  const scope = (): Option =>
    new Option("-s, --scope <scope>", t("which settings file", "使用哪个设置文件")).choices(SCOPES);
  command.description(t("add, list, remove or import MCP servers", "添加、列出、移除或导入 MCP 服务器"));

  command
    .command("add <name> <command-or-url> [args...]")
    .description(
      t("add a server; put -- before a command that has flags", "添加服务器；命令带有选项时，请在它前面加上 --"),
    )
    .addOption(scope().default("local"))
    .addOption(new Option("-t, --transport <type>", t("how to reach it", "连接方式")).choices(["stdio", "http", "sse"]))
    .option(
      "-e, --env <pair>",
      t("NAME=value, a variable for the command", "名称=值，传给命令的环境变量"),
      pairsAt("="),
    )
    .option("-H, --header <pair>", t("'Name: value', a header for the URL", "请求头，写成 'Name: value'"), pairsAt(":"))
    .action(async (name: string, target: string, args: string[], flags: AddFlags) => {
      const settings = settingsOnly(cli);
      if (scopesWith(settings, name).includes(flags.scope))
        throw new UserError(alreadyThere(name, settings.file(flags.scope)));
      cli.print(await add(settings, name, serverFrom(target, args, flags), flags.scope));
    });

  command
    .command("list")
    .description(t("list the servers, without connecting", "列出服务器，不进行连接"))
    .option("--json", t("print JSON", "输出 JSON"))
    .action((flags: { json?: boolean }) => list(cli, flags));

  command
    .command("remove <name>")
    .description(t("remove a server", "移除服务器"))
    .addOption(scope())
    .action((name: string, flags: { scope?: SaveTarget }) => remove(cli, name, flags));

  command
    .command("import")
    .description(t("copy the servers that `claude mcp add` saved", "复制由 `claude mcp add` 保存的服务器"))
    .action(() => importServers(cli));
}

import { describeError, UserError } from "../../core/errors.ts";
import { formatAge } from "../../core/format.ts";
import { t } from "../../core/i18n.ts";
import { launchHost, relay } from "../../host/client.ts";
import { connectTo, forgetFinished, listHosts } from "../../host/directory.ts";
import { type HostInfo, PROTOCOL_VERSION } from "../../host/protocol.ts";
import type { Cli, DefineCommand } from "../context.ts";
import { requireTerminal } from "../require-terminal.ts";

const define: DefineCommand = (command, cli) => {
  command
    .description(t("reopen a detached screen, or list them if there are several", "重新连接已分离的界面；有多个时列出"))
    .argument(
      "[id]",
      t("a host's id, or the id or name of a session in it", "宿主进程的 ID，或其中某个会话的 ID 或名称"),
    )
    .option("--list", t("only list them", "仅列出"))
    .option("--json", t("list them as JSON", "以 JSON 列出"))
    .action(async (id: string | undefined, options: { list?: boolean; json?: boolean }) => {
      const hosts = await listHosts(cli.home, (error) => cli.warn(describeError(error)));
      if (options.json) return cli.printJson(hosts);
      const [host, ...others] = id === undefined ? likeliest(hosts) : hosts.filter((one) => isNamed(one, id));
      if (!host && !options.list) {
        throw new UserError(
          id === undefined
            ? t("There is nothing to attach to.", "没有可连接的界面。")
            : t(`No host has ${id}.`, `没有找到 ${id}。`),
          t(
            "`timeloom --continue` reopens the last session here.",
            "`timeloom --continue` 可恢复当前文件夹最近的会话。",
          ),
        );
      }
      if (host && others.length === 0 && !options.list) return attach(cli, host);
      for (const one of hosts) cli.print(describeHost(one));
      if (!options.list) cli.print(t("\nChoose one: timeloom attach <id>", "\n请选择一个：timeloom attach <id>"));
    });
};
export default define;

function likeliest(hosts: readonly HostInfo[]): HostInfo[] {
  const states = ["detached", "finished", "attached"];
  return states.map((state) => hosts.filter((host) => host.state === state)).find(({ length }) => length > 0) ?? [];
}

function isNamed({ id, sessions }: HostInfo, reference: string): boolean {
  return (
    id === reference ||
    sessions.some(
      (session) => session.name === reference || (reference.length >= 8 && session.id.startsWith(reference)),
    )
  );
}

function describeHost({ id, state, folder, at, sessions }: HostInfo): string {
  const states = {
    attached: t("attached", "已连接"),
    detached: t("detached", "已分离"),
    finished: t("finished", "已结束"),
  };
  const statuses = {
    idle: t("idle", "空闲"),
    running: t("running", "运行中"),
    waiting: t("waiting", "等待回应"),
    done: t("done", "已完成"),
    failed: t("failed", "失败"),
  };
  const rows = sessions.map(({ name, status }) => `\n    ${statuses[status]}  ${name}`);
  return `${id}  ${states[state]}  ${formatAge(at)}  ${folder}${rows.join("")}`;
}

async function attach(cli: Cli, host: HostInfo): Promise<void> {
  requireTerminal();
  if (host.state === "finished") {
    forgetFinished(cli.home, host.id);
    cli.status = await launchHost(["--resume", host.sessions[0]?.id ?? "", "--restore-layout"], host.folder);
    return;
  }
  if (host.version !== PROTOCOL_VERSION) {
    throw new UserError(
      t(`Host ${host.id} runs another version of Timeloom.`, `宿主进程 ${host.id} 运行的是另一个版本的 Timeloom。`),
    );
  }
  const socket = await connectTo(cli.home, host.id);
  if (!socket)
    throw new UserError(t(`Host ${host.id} has just ended. Try again.`, `宿主进程 ${host.id} 刚刚结束，请重试。`));
  cli.status = await relay(socket);
}

import { spawn } from "node:child_process";
import { Socket } from "node:net";
import { describeError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import { entryFile } from "../core/install.ts";
import { ProcessTerminal } from "../ui/terminal/process-terminal.ts";
import { HOST_FLAGS, withAllocatorSettings } from "./memory.ts";
import { HOST_VARIABLE, Link, type ToClient, type ToHost } from "./protocol.ts";

// The process in the foreground only relays bytes, so the host outlives a closed terminal.

/** Starts a host for this command line and relays until it ends or detaches. Gives the exit status. */
export async function launchHost(args: readonly string[], cwd: string): Promise<number> {
  const host = spawn(process.execPath, [...HOST_FLAGS, ...process.execArgv, entryFile("timeloom"), ...args], {
    cwd,
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: { ...withAllocatorSettings(process.env), [HOST_VARIABLE]: "3" },
  });
  let lastWords = "";
  host.on("error", (error) => {
    lastWords = describeError(error);
  });
  host.stderr?.setEncoding("utf8").on("data", (text: string) => {
    lastWords = (lastWords + text).slice(-4000);
  });
  const [, , , socket] = host.stdio;
  if (!(socket instanceof Socket)) throw new Error(t("The host process could not be started.", "无法启动宿主进程。"));
  return relay(socket, () => lastWords);
}

export async function relay(socket: Socket, lastWords = (): string => ""): Promise<number> {
  const terminal = new ProcessTerminal();
  let end: Extract<ToClient, { type: "end" }> | undefined;
  const link: Link<ToClient, ToHost> = new Link(socket, (message) => {
    if (message.type === "screen") terminal.write(message.text);
    else if (message.type === "suspend") terminal.suspend();
    else if (message.type === "end") end = message;
    else if (message.type === "run") {
      const ran = (status: number): void => link.send({ type: "ran", status });
      terminal.runInTerminal(message.command, message.folder, message.env).then(ran, () => ran(127));
    }
  });
  link.send({ type: "attach", size: terminal.size, env: process.env });
  terminal.input.subscribe((bytes) => link.send({ type: "input", bytes: Buffer.from(bytes).toString("latin1") }));
  terminal.resized.subscribe(() => link.send({ type: "resize", size: terminal.size }));
  terminal.reattached.subscribe(() => link.send({ type: "reattached" }));
  terminal.ended.subscribe((status) => {
    end = { type: "end", status, stdout: "", stderr: "" };
    socket.destroy();
  });

  const failure = await link.closed;
  terminal.close();
  const lost = t(
    "The connection to Timeloom was lost.\nIf it still runs, use `timeloom attach`; if not, `timeloom --continue`.",
    "与 Timeloom 的连接已断开。\n若它仍在运行，请用 `timeloom attach`；否则用 `timeloom --continue`。",
  );
  process.stdout.write(end?.stdout ?? "");
  process.stderr.write(end?.stderr ?? `${failure?.message ?? lastWords()}\n${lost}\n`);
  return end?.status ?? 1;
}

#!/usr/bin/env node
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Launch } from "./cli/context.ts";
import { hasTerminal, requireTerminal } from "./cli/require-terminal.ts";
import { STORE_SUBCOMMANDS, SUBCOMMANDS } from "./cli/subcommands.ts";
import { useCodeCache } from "./core/code-cache.ts";
import { hasCode } from "./core/errors.ts";
import { chooseLanguage, t } from "./core/i18n.ts";
import { startThreadEarly } from "./core/snapshot/thread.ts";
import { oldestNode } from "./core/version.ts";
import { launchHost } from "./host/client.ts";
import { removeAllocatorSettings } from "./host/memory.ts";
import { HOST_VARIABLE } from "./host/protocol.ts";
import { ProcessTerminal } from "./ui/terminal/process-terminal.ts";
import type { Terminal } from "./ui/terminal/terminal.ts";

const args = process.argv.slice(2);
const subcommand = args[0] && SUBCOMMANDS.has(args[0]) ? args[0] : "";
const home = resolve(process.env.TIMELOOM_HOME || join(homedir(), ".timeloom"));

/** A guess that needs no parser. If it errs, the command still runs: in a host, or on a screen that cannot detach. */
function wantsScreen(): boolean {
  const screenless = /^(--(print|help|version)$|-c?[phv])/;
  return !subcommand && !args.some((arg) => screenless.test(arg)) && hasTerminal();
}

function launchHere({ ownsOutput }: { ownsOutput: boolean }): Launch {
  const ending = new AbortController();
  // A second signal finds no listener, and ends the process at once.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => ending.abort());
  if (ownsOutput)
    process.stdout.on("error", (error) => {
      if (!hasCode(error, "EPIPE", "EIO")) throw error;
      ending.abort();
    });
  return {
    cwd: process.cwd(),
    // Each read of process.env is a call into the C library.
    env: { ...process.env },
    home,
    stdout: (data) => process.stdout.write(data),
    stderr: (text) => process.stderr.write(text),
    signal: ending.signal,
    async terminal(): Promise<Terminal> {
      requireTerminal();
      const terminal = new ProcessTerminal();
      terminal.ended.subscribe(() => ending.abort());
      return terminal;
    },
    plugins: async () => ({ bundled: (await import("../plugins/index.ts")).bundled, api: () => import("./plugin.ts") }),
  };
}

async function main(): Promise<number> {
  const hostFd = process.env[HOST_VARIABLE];
  delete process.env[HOST_VARIABLE];
  removeAllocatorSettings(process.env);
  chooseLanguage("auto", process.env);
  // npm only warns of an old Node, which would go on to fail in the middle of a turn.
  if (Number.parseInt(process.versions.node, 10) < oldestNode) {
    const needs = t(
      `Timeloom needs Node ${oldestNode} or later, and this is ${process.version}. Install a newer Node.`,
      `Timeloom 需要 Node ${oldestNode} 或更高版本，当前为 ${process.version}。请安装新版 Node。`,
    );
    process.stderr.write(`${needs}\n`);
    return 1;
  }
  if (!hostFd && wantsScreen()) return launchHost(args, process.cwd());

  const prints = args.includes("-p") || args.includes("--print");
  if (prints || STORE_SUBCOMMANDS.has(subcommand)) startThreadEarly(home);
  const endCodeCache = useCodeCache(module, home, hostFd ? "host" : subcommand || (prints ? "print" : "other"));
  process.once("exit", endCodeCache);
  const { runCli } = await import("./cli/run.ts");
  const run = (launch: Launch): Promise<number> => runCli(args, launch);
  const launch = launchHere({ ownsOutput: !hostFd });
  return hostFd ? (await import("./host/host.ts")).serve(Number(hostFd), launch, run, endCodeCache) : run(launch);
}

// What plugins or libraries have left running must not keep the process alive.
void main().then((status) => process.stderr.write("", () => process.stdout.write("", () => process.exit(status))));

#!/usr/bin/env node
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Launch } from "./cli/context.ts";
import { UserError } from "./core/errors.ts";
import { t } from "./core/i18n.ts";
import type { Terminal } from "./ui/terminal/terminal.ts";

async function main(): Promise<number> {
  const ending = new AbortController();
  const launch: Launch = {
    cwd: process.cwd(),
    env: process.env,
    home: resolve(process.env.TIMELOOM_HOME || join(homedir(), ".timeloom")),
    stdout: (data) => process.stdout.write(data),
    stderr: (text) => process.stderr.write(text),
    signal: ending.signal,
    async terminal(): Promise<Terminal> {
      if (!process.stdin.isTTY || !process.stdout.isTTY) {
        throw new UserError(
          t("The full-screen UI needs a terminal.", "全屏界面需要终端。"),
          t('In a script or a pipe, use `timeloom -p "prompt"`.', '在脚本或管道中请使用 `timeloom -p "提示词"`。'),
        );
      }
      const terminal = new (await import("./ui/terminal/process-terminal.ts")).ProcessTerminal();
      terminal.ended.subscribe(() => ending.abort());
      return terminal;
    },
    plugins: async () => ({ bundled: (await import("../plugins/index.ts")).bundled, api: () => import("./plugin.ts") }),
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => ending.abort());
  return (await import("./cli/run.ts")).runCli(process.argv.slice(2), launch);
}

void main().then((status) => process.stdout.write("", () => process.exit(status)));

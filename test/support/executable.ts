import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { ApiServer } from "./api-server.ts";
import { writeFiles } from "./write-files.ts";

export const EXECUTABLE = fileURLToPath(new URL("../../dist/timeloom.cjs", import.meta.url));

interface RunOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

interface Place {
  api: ApiServer;
  folder: string;
  userHome: string;
  /** An installed copy to run instead. */
  executable?: string;
  settings?: object;
  env?: NodeJS.ProcessEnv;
  /** Takes what must be done when the project is no longer needed. */
  atEnd(cleanUp: () => void): void;
}

/** Runs the built executable in `folder`. `env` is all that it may see. Tests use `testProject`. */
export function projectAt({ api, folder, userHome, settings, atEnd, executable = EXECUTABLE, ...place }: Place) {
  const home = join(userHome, ".timeloom");
  const permissions = { defaultMode: "acceptEdits", allow: ["Bash"] };
  writeFiles(home, { "settings.json": JSON.stringify({ permissions, ...settings }) });
  const env = { PATH: process.env.PATH, HOME: userHome, LANG: "C.UTF-8", ...api.env, ...place.env };

  function start(args: string[], { input = "", cwd = folder, env: more }: RunOptions = {}) {
    const child = spawn(process.execPath, [executable, ...args], { cwd, env: { ...env, ...more } });
    atEnd(() => void child.kill("SIGKILL"));
    child.stdin.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
    child.stdin.end(input);
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, done: ended.then(([stdout, stderr]) => ({ stdout, stderr, status: child.exitCode })) };
  }

  const run = (args: string[], runOptions?: RunOptions) => start(args, runOptions).done;

  /** Runs a command that must succeed, and parses what it prints. */
  async function json(args: string[], runOptions?: RunOptions) {
    const { stdout, stderr, status } = await run(args, runOptions);
    if (status !== 0) throw new Error(`timeloom ${args.join(" ")} exited with ${status}:\n${stderr}${stdout}`);
    return JSON.parse(stdout);
  }

  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  return { api, folder, home, userHome, env, start, run, json, read };
}

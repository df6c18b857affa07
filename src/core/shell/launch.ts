import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import { hasCode, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ShellSpawn } from "./types.ts";

/** Linux refuses a longer argument. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1;

// Node gives a child sockets, on which `> /dev/stderr` fails, so output passes through a real pipe to `cat`.
// A job left in the background keeps that pipe open, so the end of the command is a mark in the output instead.
// `cat` ignores SIGTERM, and so stays until the last writer has gone.
const PROLOGUE = "timeloom_command=$1 timeloom_mark=$2; shift 2; relay() { trap '' TERM; PATH=$PATH:/bin exec cat; };";
const RUN = `(unset -f relay; eval "$timeloom_command"); printf '\\0%s%03d' "$timeloom_mark" $?`;
const MERGED = `${PROLOGUE} { ${RUN}; } 2>&1 | relay`;
const APART = `${PROLOGUE} { { ${RUN}; printf '\\0%s000' "$timeloom_mark" >&2; } 2>&1 >&3 3>&- | relay >&2; } 3>&1 | relay`;
const STATUS_DIGITS = 3;

export interface Launched {
  /** The leader of the new process group. */
  pid: number;
  /** The exit status, once all of the command's output has been delivered. Undefined if its shell was killed. */
  status: Promise<number | undefined>;
  /** Settles when the leader is gone and nothing holds its output open. */
  closed: Promise<void>;
}

export interface Streams {
  input: string | undefined;
  onOutput(text: string): void;
  /** Without it, standard error is part of the output. */
  onErrors: ((text: string) => void) | undefined;
}

/** Starts a command in bash, in a session and process group of its own. */
export async function launch({ command, cwd, env }: ShellSpawn, streams: Streams): Promise<Launched> {
  checkCommand(command);
  const mark = Math.random().toString(36).slice(2);
  const script = streams.onErrors ? APART : MERGED;
  // bash reads ~/.bashrc when its input is a socket, unless told not to.
  const child: ChildProcessByStdio<Writable, Readable, Readable> = spawn(
    "bash",
    ["--norc", "-c", streams.input === undefined ? `exec </dev/null; ${script}` : script, "bash", command, mark],
    { cwd, env, detached: true },
  );
  if (child.pid === undefined) throw startFailure(await new Promise((resolve) => child.once("error", resolve)), cwd);

  child.stdin.on("error", (error) => {
    // A command need not read its input.
    if (!hasCode(error, "EPIPE", "ECONNRESET", "ENOTCONN")) streams.onOutput(`${error.message}\n`);
  });
  child.stdin.end(streams.input);

  const output = readToMark(child.stdout, mark, streams.onOutput);
  const errors = readToMark(child.stderr, mark, streams.onErrors ?? streams.onOutput);
  const closed = new Promise<void>((resolve) => child.once("close", () => resolve()));
  const status = Promise.all([output, streams.onErrors && errors]).then(([code]) => {
    // What the command left running must not keep this process alive.
    child.unref();
    for (const stream of [child.stdout, child.stderr]) if (stream instanceof Socket) stream.unref();
    return code;
  });
  return { pid: child.pid, status, closed };
}

/** Delivers the text before the mark and gives the status after it. Later text is read and dropped. */
function readToMark(stream: Readable, mark: string, deliver: (text: string) => void): Promise<number | undefined> {
  const needle = `\0${mark}`;
  let held = "";
  return new Promise((resolve) => {
    const read = (chunk: string): void => {
      const text = held + chunk;
      const found = text.indexOf(needle);
      const lastNul = text.lastIndexOf("\0");
      const mayBegin = lastNul >= 0 && needle.startsWith(text.slice(lastNul));
      const cut = found >= 0 ? found : mayBegin ? lastNul : text.length;
      held = text.slice(cut);
      if (cut > 0) deliver(text.slice(0, cut));
      if (found < 0 || held.length < needle.length + STATUS_DIGITS) return;
      stream.off("data", read).resume();
      resolve(Number(held.slice(needle.length, needle.length + STATUS_DIGITS)));
    };
    stream.setEncoding("utf8").on("data", read);
    stream.once("close", () => resolve(undefined));
  });
}

function checkCommand(command: string): void {
  if (command.includes("\0")) {
    throw new UserError(t("A command cannot contain a NUL character.", "命令中不能包含 NUL 字符。"));
  }
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    throw new UserError(
      t("The command is longer than 128 KB.", "命令长度超过 128 KB。"),
      t("Put it in a script file and run that.", "请把它写入脚本文件后再运行。"),
    );
  }
}

function startFailure(error: unknown, cwd: string): unknown {
  if (!hasCode(error, "ENOENT")) return error;
  if (!existsSync(cwd)) return new UserError(t(`The folder ${cwd} no longer exists.`, `文件夹 ${cwd} 已不存在。`));
  return new UserError(
    t("bash was not found.", "找不到 bash。"),
    t("Install it, or check PATH in the env setting.", "请安装 bash，或检查 env 设置中的 PATH。"),
  );
}

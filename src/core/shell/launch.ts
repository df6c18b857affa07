import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { hasCode, UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ShellSpawn } from "./types.ts";

/** bash reads a command a byte at a time. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1;
const STATUS_DIGITS = 3;

/** All that a bash is given before it is told its command. */
export interface Setting extends Omit<ShellSpawn, "command"> {
  takesInput: boolean;
  separatesErrors: boolean;
}

// Node gives a child sockets, on which `> /dev/stderr` fails, so output passes through a real pipe to `cat`.
// A job left in the background keeps that pipe open, so the end of the command is a mark in the output instead.
// `cat` ignores SIGTERM, and so stays until the last writer has gone. The command is the first line of the input.
function scriptFor({ takesInput, separatesErrors }: Setting): string {
  const prologue = "timeloom_mark=$1; shift; relay() { trap '' TERM; PATH=$PATH:/bin exec cat; };";
  const wait = `IFS= TMOUT= read -r timeloom_command || exit; printf -v timeloom_command %b "$timeloom_command"`;
  const command = `unset -f relay; ${wait}; ${takesInput ? "" : "exec </dev/null; "}SECONDS=0; eval "$timeloom_command"`;
  const run = `(${command}); printf '\\0%s%03d' "$timeloom_mark" $?`;
  if (!separatesErrors) return `${prologue} { ${run}; } 2>&1 | relay`;
  return `${prologue} { { ${run}; printf '\\0%s000' "$timeloom_mark" >&2; } 2>&1 >&3 3>&- | relay >&2; } 3>&1 | relay`;
}

/** Printable ASCII, which bash reads alike in every locale, and from which `printf %b` gives the bytes back. */
function escaped(command: string): string {
  const hex = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return Buffer.from(command)
    .toString("latin1")
    .replace(/[^ -[\]-~]/g, hex);
}

/** The folder's inode is part of it, since a folder that was removed and made again has the same path. */
function keyOf(setting: Setting): string {
  const { cwd, env, takesInput, separatesErrors } = setting;
  return JSON.stringify([cwd, unlessMissing(() => statSync(cwd).ino), env, takesInput, separatesErrors]);
}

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

/**
 * A bash, in a session and process group of its own, that waits for one command. Starting it takes longer than most
 * commands do, so that can be done ahead. Until it has a command, it ends when this process does.
 */
export class WaitingBash {
  readonly #cwd: string;
  readonly #key: string;
  readonly #mark = Math.random().toString(36).slice(2);
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #failure: Promise<unknown>;

  constructor(setting: Setting) {
    const { cwd, env } = setting;
    this.#cwd = cwd;
    this.#key = keyOf(setting);
    // bash reads ~/.bashrc when its input is a socket, unless told not to.
    this.#child = spawn("bash", ["--norc", "-c", scriptFor(setting), "bash", this.#mark], { cwd, env, detached: true });
    this.#failure = new Promise((resolve) => this.#child.once("error", resolve));
    this.#keepAlive(false);
  }

  fits(setting: Setting): boolean {
    const { pid, exitCode, signalCode } = this.#child;
    return pid !== undefined && exitCode === null && signalCode === null && this.#key === keyOf(setting);
  }

  dismiss(): void {
    for (const stream of this.#child.stdio ?? []) stream?.destroy();
  }

  async run(command: string, streams: Streams): Promise<Launched> {
    const child = this.#child;
    if (child.pid === undefined) throw startFailure(await this.#failure, this.#cwd);
    this.#keepAlive(true);
    child.stdin.on("error", (error) => {
      // A command need not read its input.
      if (!hasCode(error, "EPIPE", "ECONNRESET", "ENOTCONN")) streams.onOutput(`${error.message}\n`);
    });
    child.stdin.end(`${escaped(command)}\n${streams.input ?? ""}`);

    const output = readToMark(child.stdout, this.#mark, streams.onOutput);
    const errors = readToMark(child.stderr, this.#mark, streams.onErrors ?? streams.onOutput);
    const closed = new Promise<void>((resolve) => child.once("close", () => resolve()));
    const status = Promise.all([output, streams.onErrors && errors]).then(([code]) => {
      // What the command left running must not keep this process alive.
      this.#keepAlive(false);
      return code;
    });
    return { pid: child.pid, status, closed };
  }

  #keepAlive(wanted: boolean): void {
    const child = this.#child;
    if (child.pid === undefined) return;
    for (const handle of [child, ...child.stdio.filter((stream) => stream instanceof Socket)]) {
      if (wanted) handle.ref();
      else handle.unref();
    }
  }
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

export function checkCommand(command: string): void {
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

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { spawn } from "@lydell/node-pty";
import { unlessMissing } from "../../src/core/errors.ts";
import { EXECUTABLE } from "./executable.ts";
import { VirtualScreen, WAIT_MS } from "./virtual-screen.ts";

const ARROWS: Record<string, string> = { up: "A", down: "B", right: "C", left: "D", home: "H", end: "F" };
const TILDES: Record<string, number> = { delete: 3, pageup: 5, pagedown: 6 };
const CODES: Record<string, number> = { tab: 9, enter: 13, escape: 27, space: 32, backspace: 127 };

/** The bytes of a key, spelled as in a binding. Those that plain terminals cannot send use kitty's protocol. */
export function keyBytes(name: string): string {
  if (name === "prefix") return keyBytes("ctrl+x");
  if (name === "shift+tab") return "\x1b[Z";
  const parts = name.split(/\+(?=.)/);
  const key = parts.pop() ?? "";
  const mask = parts.reduce((sum, part) => sum + ({ shift: 1, alt: 2, ctrl: 4 }[part] ?? 0), 1);
  if (ARROWS[key]) return mask > 1 ? `\x1b[1;${mask}${ARROWS[key]}` : `\x1b[${ARROWS[key]}`;
  if (TILDES[key]) return mask > 1 ? `\x1b[${TILDES[key]};${mask}~` : `\x1b[${TILDES[key]}~`;
  if (!CODES[key] && [...key].length !== 1) throw new Error(`Unknown key: ${name}`);
  const code = CODES[key] ?? key.codePointAt(0) ?? 0;
  // A bare Esc with the next key close behind it would read as Alt.
  if (mask === 1 && key !== "escape") return String.fromCodePoint(code);
  if (mask === 5 && /^[a-z_]$/.test(key)) return String.fromCharCode(code & 0x1f);
  return `\x1b[${code};${mask}u`;
}

export interface LaunchOptions {
  /** The project's folder; an empty one by default. */
  cwd?: string;
  /** TIMELOOM_HOME; an empty one by default. */
  home?: string;
  args?: string[];
  /** Such as `api.env`. */
  env?: Record<string, string | undefined>;
  columns?: number;
  rows?: number;
  /** Another program to run in place of Timeloom, such as a shell. */
  program?: string;
}

/** The built executable in a real pseudo-terminal. Tests use `TerminalSession`, which ends with the test. */
export class PtySession extends VirtualScreen {
  readonly cwd: string;
  readonly home: string;
  /** Its exit status, once the screen has shown all of its output. */
  readonly exited: Promise<number>;
  readonly #pty: ReturnType<typeof spawn>;
  #running = true;

  constructor({
    cwd,
    home,
    args = [],
    env,
    columns = 100,
    rows = 30,
    program,
  }: LaunchOptions & { cwd: string; home: string }) {
    super(columns, rows);
    this.cwd = cwd;
    this.home = home;
    const { PATH, HOME, LANG } = process.env;
    this.#pty = spawn(program ?? process.execPath, program ? args : [EXECUTABLE, ...args], {
      name: "xterm-256color",
      cols: columns,
      rows,
      cwd: this.cwd,
      env: { PATH, HOME, LANG, COLORTERM: "truecolor", TIMELOOM_HOME: this.home, ...env },
    });
    this.#pty.onData((output) => this.show(output));
    this.exited = new Promise((resolve) =>
      this.#pty.onExit(({ exitCode, signal }) => {
        this.#running = false;
        this.show("").then(() => resolve(signal ? 128 + signal : exitCode));
      }),
    );
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** The processes in which its sessions run. */
  get hosts(): string[] {
    return hostsOf(this.home, this.#running ? this.pid : undefined);
  }

  /** Sends text, or raw bytes, as if it were typed. */
  type(text: string): void {
    this.#pty.write(text);
  }

  /** Presses keys such as "enter", "ctrl+o", or "prefix", "%". */
  press(...keys: string[]): void {
    this.type(keys.map(keyBytes).join(""));
  }

  paste(text: string): void {
    this.type(`\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`);
  }

  /** Types a prompt or a command, and presses Enter. */
  submit(text: string): void {
    this.type(`${text}\r`);
  }

  click(at: { x: number; y: number }, button: "left" | "right" = "left"): void {
    const code = button === "left" ? 0 : 2;
    this.type(mouse(code, at, "M") + mouse(code, at, "m"));
  }

  drag(from: { x: number; y: number }, to: { x: number; y: number }): void {
    this.type(mouse(0, from, "M") + mouse(32, to, "M") + mouse(0, to, "m"));
  }

  wheel(direction: "up" | "down", at: { x: number; y: number }): void {
    this.type(mouse(direction === "up" ? 64 : 65, at, "M"));
  }

  resize(columns: number, rows: number): void {
    this.xterm.resize(columns, rows);
    this.#pty.resize(columns, rows);
  }

  kill(signal: NodeJS.Signals): Promise<number> {
    if (this.#running) this.#pty.kill(signal);
    return this.exited;
  }

  /** Quits from an empty input, and gives the exit status. */
  quit(): Promise<number> {
    // A turn's last words are drawn a moment before it ends, and until then quitting asks first.
    const asksFirst = /still working|个智能体在工作/;
    const answer = this.xterm.onWriteParsed(() => {
      if (!asksFirst.test(this.text)) return;
      answer.dispose();
      this.press("q");
    });
    this.press("ctrl+d");
    return this.exited;
  }

  /** A host outlives its terminal, and would go on writing to the folders that are about to be removed. */
  async end(): Promise<void> {
    const { hosts } = this;
    const signalHosts = (signal: NodeJS.Signals) => {
      for (const pid of hosts.filter(isRunning)) spawnSync("kill", ["-s", signal.slice(3), pid]);
    };
    const force = setTimeout(() => {
      signalHosts("SIGKILL");
      this.kill("SIGKILL");
    }, 5000);
    signalHosts("SIGTERM");
    await this.kill("SIGHUP");
    const deadline = Date.now() + WAIT_MS;
    while (hosts.some(isRunning)) {
      if (Date.now() > deadline) throw new Error(`A host did not end: ${hosts}`);
      await delay(20);
    }
    clearTimeout(force);
  }
}

/** The hosts that listen in a test's data folder, and the one that its client has only just started. */
function hostsOf(home: string, client: number | undefined): string[] {
  const sockets = unlessMissing(() => readdirSync(join(home, "hosts"))) ?? [];
  const children = client ? spawnSync("pgrep", ["-P", String(client)], { encoding: "utf8" }).stdout : "";
  const listening = sockets.flatMap((name) => /^(\d+)\.sock$/.exec(name)?.[1] ?? []);
  return [...new Set([...listening, ...children.split("\n").filter(Boolean)])];
}

function isRunning(pid: string): boolean {
  return spawnSync("ps", ["-ww", "-o", "args=", "-p", pid], { encoding: "utf8" }).stdout.includes("timeloom");
}

function mouse(code: number, { x, y }: { x: number; y: number }, final: "M" | "m"): string {
  return `\x1b[<${code};${x + 1};${y + 1}${final}`;
}

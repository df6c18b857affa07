import { spawn } from "node:child_process";
import type { Settings } from "../../core/config/schema.ts";
import { childEnvironment } from "../../core/shell/environment.ts";
import type { Terminal } from "./terminal.ts";

const TIME_LIMIT_MS = 2000;
/** Terminals cut or drop longer requests. */
const MAX_OSC52_BYTES = 74_000;

/** How far the text is known to have got. A terminal never says whether it obeyed a request. */
export type Copied = "clipboard" | "tmux" | "requested" | "failed";

function nativeCommands(env: NodeJS.ProcessEnv): string[][] {
  if (process.platform === "darwin") return env.SSH_CONNECTION ? [] : [["pbcopy"]];
  const commands: string[][] = [];
  if (env.WAYLAND_DISPLAY) commands.push(["wl-copy"]);
  if (env.DISPLAY) commands.push(["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"]);
  return commands;
}

function pipeTo([program = "", ...args]: string[], text: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { env, stdio: ["pipe", "ignore", "ignore"], timeout: TIME_LIMIT_MS });
    child.on("error", () => resolve(false));
    child.on("exit", (status) => resolve(status === 0));
    child.stdin.on("error", () => resolve(false));
    child.stdin.end(text);
  });
}

/** Tries the system's clipboard program, then asks the terminal, through tmux if it is in between. */
export async function copyText(terminal: Terminal, text: string, settings: Settings): Promise<Copied> {
  const env = childEnvironment(terminal.env, settings);
  for (const command of nativeCommands(env)) {
    if (await pipeTo(command, text, env)) return "clipboard";
  }
  if (env.TMUX && (await pipeTo(["tmux", "load-buffer", "-w", "-"], text, env))) return "tmux";
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_OSC52_BYTES) return "failed";
  terminal.write(`\x1b]52;c;${bytes.toString("base64")}\x07`);
  return "requested";
}

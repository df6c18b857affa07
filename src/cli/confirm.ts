import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import type { Cli } from "./context.ts";

/** Asks in a terminal. In a script, running the command is the answer. */
export async function confirm({ signal, stderr }: Cli, question: string): Promise<boolean> {
  if (!isatty(0)) return true;
  const lines = createInterface({ input: process.stdin, signal });
  stderr(`${question} [y/N] `);
  for await (const line of lines) return /^(y|yes|是)$/i.test(line.trim());
  return false;
}

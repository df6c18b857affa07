import { execFileSync } from "node:child_process";

const ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const TUNING = ["feature.manyFiles=true", "core.untrackedCache=true", "index.version=4", "gc.auto=0"];
const IDENTITY = ["user.name=bench", "user.email=bench@example.com"];

/** Runs git, tuned for many files and without the user's settings. */
export function git(cwd: string, ...args: string[]): string {
  const settings = [...TUNING, ...IDENTITY].flatMap((setting) => ["-c", setting]);
  const options = { cwd, env: ENV, encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" } as const;
  return execFileSync("git", [...settings, ...args], options).trim();
}

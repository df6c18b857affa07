import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { rgPath } from "@vscode/ripgrep";
import { BoundedText, childEnvironment, oneLine, type Scope, ToolError, unlessMissing } from "timeloom/plugin";

const TIME_LIMIT_MS = 60_000;
const MAX_DATED = 5_000;
/** On a network drive the dates take seconds, and keys are answered in between. */
const SLICE_MS = 10;

export interface Search {
  tool: string;
  root: string;
  args: string[];
  /** ripgrep prints a line of text after each path. */
  withText: boolean;
  signal: AbortSignal;
}

export interface Found {
  path: string;
  text: string;
}

/** What ripgrep finds under `root`, without the files that Read rules hide. Leaving the loop stops the search. */
export async function* ripgrep({ tool, root, args, withText, signal }: Search, scope: Scope): AsyncGenerator<Found[]> {
  const stats = unlessMissing(() => statSync(root));
  if (!stats) throw new ToolError({ en: `${root} does not exist.`, zh: `${root} 不存在。` });
  if (!stats.isFile() && !stats.isDirectory())
    throw new ToolError({
      en: `${root} is neither a regular file nor a folder.`,
      zh: `${root} 既不是普通文件，也不是文件夹。`,
    });
  // A file that was named is searched even if it holds NUL bytes, as logs often do.
  const [cwd, ...start] = stats.isFile() ? [dirname(root), "--text", `./${basename(root)}`] : [root, "."];
  const mayShow = await scope.permissions.readFilter(tool, root);

  const always = ["--no-config", "--null", "--hidden", "--no-require-git", "--no-messages", "--glob=!.git"];
  const child = spawn(rgPath, [...args, ...always, ...start], {
    cwd,
    env: childEnvironment(scope.settings.env, scope.settings.current),
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIME_LIMIT_MS,
    signal,
  });
  const complaints = new BoundedText(2000);
  child.stderr.setEncoding("utf8").on("data", (text: string) => complaints.add(text));
  child.on("error", (error) => complaints.add(error.message));
  const status = new Promise<number | null>((resolve) => child.once("close", resolve));

  const record = withText ? /([^\0]*)\0(.*?)\r?\n/sy : /([^\0]*)\0()/y;
  let pending = "";
  try {
    for await (const chunk of child.stdout.setEncoding("utf8")) {
      pending += chunk;
      const batch: Found[] = [];
      let used = 0;
      for (let match = record.exec(pending); match; match = record.exec(pending)) {
        const [, name = "", text = ""] = match;
        const path = join(cwd, name.replace(BINARY_NOTICE, ""));
        if (mayShow(path)) batch.push({ path, text });
        used = record.lastIndex;
      }
      pending = pending.slice(used);
      yield batch;
    }
    const code = await status;
    signal.throwIfAborted();
    if (code === null)
      throw new ToolError({
        en: "The search was stopped after a minute. Narrow it with path or glob.",
        zh: "搜索超过一分钟，已停止。",
      });
    // Status 2 without a message only means that some file could not be read.
    const complaint = complaints.toString().trim();
    if (code !== 0 && code !== 1 && complaint) {
      throw new ToolError({ en: `The search failed: ${complaint}`, zh: `搜索失败：${oneLine(complaint)}` });
    }
  } finally {
    child.kill();
  }
}

/** ripgrep prints this between records when it meets a NUL byte in a file that has already matched. */
const BINARY_NOTICE = /^(.*\(found "\\0" byte around offset \d+\)\n)+/;

/** Most recently changed first. So many that dating them would be slow are sorted by name. */
export async function newestFirst(paths: string[], signal: AbortSignal): Promise<string[]> {
  paths.sort();
  if (paths.length > MAX_DATED) return paths;
  const times = new Map<string, number>();
  let sliceEnd = performance.now() + SLICE_MS;
  for (const path of paths) {
    times.set(path, unlessMissing(() => statSync(path).mtimeMs) ?? 0);
    if (performance.now() < sliceEnd) continue;
    await setImmediate(undefined, { signal });
    sliceEnd = performance.now() + SLICE_MS;
  }
  return paths.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
}

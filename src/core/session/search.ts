import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { parseJson } from "./log-format.ts";

/** One character of a JSON string. */
const CHARACTER = String.raw`(?:[^"\\]|\\u....|\\[^u])`;

/** Matches `text` inside the strings that people and the model wrote, and not in keys, ids or the system prompt. */
function patternFor(text: string): string {
  const literal = JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");
  const node = String.raw`^\{"type":"node".*?"kind":"(?:prompt|reply|result|compaction)"`;
  const field = `"(?:text|content|command|file_path|new_string|old_string)":"`;
  return `${node}.*?${field}${CHARACTER}*?(${CHARACTER}{0,24}${literal}${CHARACTER}{0,80})`;
}

/** Finds the first place in each log under `folders` that holds `text`, whatever its case. */
export async function* searchLogs(
  folders: readonly string[],
  text: string,
  signal?: AbortSignal,
): AsyncGenerator<{ id: string; excerpt: string }> {
  if (folders.length === 0) return;
  const { rgPath } = await import("@vscode/ripgrep");
  const flags = ["--no-config", "--no-ignore", "--text", "--ignore-case", "--max-count=1", "--glob=*.jsonl"];
  const output = ["--only-matching", "--replace=$1", "--with-filename", "--null", "--line-buffered"];
  const search = spawn(rgPath, [...flags, ...output, "--regexp", patternFor(text), "--", ...folders], {
    stdio: ["ignore", "pipe", "pipe"],
    env: {},
  });
  const stop = (): boolean => search.kill();
  signal?.addEventListener("abort", stop);
  try {
    await once(search, "spawn");
    const ended = Promise.all([once(search, "close"), search.stderr.toArray()]);
    for await (const line of createInterface({ input: search.stdout })) {
      const [file = "", excerpt = ""] = line.split("\0");
      yield { id: basename(file, ".jsonl"), excerpt: oneLine(String(parseJson(`"${excerpt}"`) ?? excerpt)) };
    }
    const [[status], errors] = await ended;
    if (status === 2) throw new UserError(t(`The search failed: ${errors.join("")}`, `搜索失败：${errors.join("")}`));
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

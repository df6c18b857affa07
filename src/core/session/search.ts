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
/** The strings that people and the model wrote, unlike keys, ids and the system prompt. */
const FIELDS = ["text", "content", "command", "file_path", "new_string", "old_string"];
const BEFORE = 24;
const AFTER = 80;

function literal(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");
}

/** Matches the line of a node that holds `text`. With a group to capture, ripgrep would be many times slower. */
function patternFor(text: string): string {
  const node = String.raw`^\{"type":"node".*?"kind":"(?:prompt|reply|result|compaction)"`;
  return `${node}.*?"(?:${FIELDS.join("|")})":"${CHARACTER}*?${literal(JSON.stringify(text).slice(1, -1))}`;
}

/** The text around the first match in a node, or in a part of one. */
function excerptIn(value: unknown, wanted: RegExp): string | undefined {
  for (const [key, inner] of typeof value === "object" && value !== null ? Object.entries(value) : []) {
    const match = typeof inner === "string" && FIELDS.includes(key) ? wanted.exec(inner) : null;
    const excerpt = match
      ? match.input.slice(Math.max(0, match.index - BEFORE), match.index + match[0].length + AFTER)
      : excerptIn(inner, wanted);
    // The cuts may have split a character in two.
    if (excerpt) return excerpt.replace(/\p{Surrogate}/gu, "");
  }
  return undefined;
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
  const output = ["--with-filename", "--null", "--line-buffered"];
  const search = spawn(rgPath, [...flags, ...output, "--regexp", patternFor(text), "--", ...folders], {
    stdio: ["ignore", "pipe", "pipe"],
    env: {},
  });
  const stop = (): boolean => search.kill();
  signal?.addEventListener("abort", stop);
  try {
    await once(search, "spawn");
    const ended = Promise.all([once(search, "close"), search.stderr.toArray()]);
    const wanted = new RegExp(literal(text), "iu");
    for await (const line of createInterface({ input: search.stdout })) {
      const [file = "", node = ""] = line.split("\0");
      yield { id: basename(file, ".jsonl"), excerpt: oneLine(excerptIn(parseJson(node), wanted) ?? "") };
    }
    const [[status], errors] = await ended;
    if (status === 2) throw new UserError(t(`The search failed: ${errors.join("")}`, `搜索失败：${errors.join("")}`));
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

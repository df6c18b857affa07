import picomatch from "picomatch";
import { type Scope, shownPath } from "timeloom/plugin";
import { newestFirst, ripgrep } from "./ripgrep.ts";

export interface GrepInput {
  pattern: string;
  path?: string;
  glob?: string;
  type?: string;
  output_mode?: "files_with_matches" | "content" | "count";
  "-i"?: boolean;
  "-n"?: boolean;
  "-o"?: boolean;
  "-A"?: number;
  "-B"?: number;
  "-C"?: number;
  context?: number;
  head_limit?: number;
  offset?: number;
  multiline?: boolean;
  encoding?: string;
}

const DEFAULT_LINES = 250;
const MAX_COLLECTED = 100_000;
const MAX_COLUMNS = 500;
const MAX_RESULT_LENGTH = 30_000;

export async function grep(input: GrepInput, scope: Scope, signal: AbortSignal): Promise<string> {
  const { offset = 0, head_limit = DEFAULT_LINES, output_mode = "files_with_matches" } = input;
  const end = Math.min(offset + (head_limit || MAX_COLLECTED), MAX_COLLECTED);
  const withText = output_mode !== "files_with_matches";
  const root = scope.resolve(input.path || ".");
  const files = fileFilter(input.glob ?? "");
  const search = { tool: "Grep", root, args: [...flags(input), ...files.args], withText, signal };

  const results: string[] = [];
  for await (const batch of ripgrep(search, scope)) {
    for (const { path, text } of batch) {
      if (path !== root && !files.takes(shownPath(root, path))) continue;
      results.push(withText ? `${shownPath(scope.workspace, path)}:${text}` : path);
    }
    if (results.length > (withText ? end : MAX_COLLECTED)) break;
  }
  if (results.length === 0) {
    const dependsOnEncoding = !input.encoding && /\P{ASCII}/u.test(input.pattern);
    return dependsOnEncoding ? 'No matches in UTF-8 files. For others, pass an encoding such as "gbk".' : "No matches.";
  }
  const lines = withText
    ? results
    : (await newestFirst(results, signal)).map((path) => shownPath(scope.workspace, path));

  let room = MAX_RESULT_LENGTH;
  const shown = lines.slice(offset, end).filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  if (shown.length === 0) return `Nothing at offset ${offset}.`;
  const next = offset + shown.length;
  return [...shown, ...(next < lines.length ? [`(There is more. Go on with offset ${next}.)`] : [])].join("\n");
}

/** `list` may hold several globs, as in `*.js,*.ts`, and `!` before one leaves files out. */
function fileFilter(list: string): { args: string[]; takes(path: string): boolean } {
  const globs = list.split(/,(?![^{]*\})|\s+(?=[*!])/).flatMap((glob) => glob.trim().replace(/^\.\//, "") || []);
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const asFlag = (glob: string): string => `--glob=${glob}`;
  // ripgrep enters an ignored folder that a glob matches, so `src/**` would take it through src/node_modules.
  if (!wanted.some((glob) => /(^|\/)\*+$/.test(glob))) return { args: globs.map(asFlag), takes: () => true };
  const anchored = wanted.map((glob) => (glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`));
  const matches = picomatch(anchored, { dot: true });
  return { args: globs.filter((glob) => glob.startsWith("!")).map(asFlag), takes: (path) => matches(path) };
}

function flags(input: GrepInput): string[] {
  const mode = input.output_mode;
  const content = {
    "--line-number": input["-n"] ?? true,
    "--only-matching": input["-o"],
    "--context": input["-C"] ?? input.context,
    "--after-context": input["-A"],
    "--before-context": input["-B"],
    "--no-context-separator": true,
    "--max-columns": MAX_COLUMNS,
    "--max-columns-preview": true,
  };
  const options = {
    "--regexp": input.pattern,
    "--with-filename": true,
    // With it, $ matches before a CRLF too.
    "--crlf": true,
    "--ignore-case": input["-i"],
    "--multiline": input.multiline,
    "--multiline-dotall": input.multiline,
    "--type": input.type || undefined,
    "--encoding": input.encoding || undefined,
    "--count": mode === "count",
    // A fixed order lets `offset` page through the results.
    ...(mode === "content" || mode === "count" ? { "--sort": "path" } : { "--files-with-matches": true }),
    ...(mode === "content" ? content : {}),
  };
  return Object.entries(options)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([flag, value]) => (value === true ? flag : `${flag}=${value}`));
}

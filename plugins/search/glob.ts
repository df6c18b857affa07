import { existsSync } from "node:fs";
import picomatch from "picomatch";
import { type Scope, shownPath } from "timeloom/plugin";
import { type GlobInput, globStart } from "./glob-start.ts";
import { newestFirst, ripgrep } from "./ripgrep.ts";

const MAX_SHOWN = 200;
const MAX_COLLECTED = 100_000;

export async function glob(input: GlobInput, scope: Scope, signal: AbortSignal): Promise<string> {
  const { root, pattern } = globStart(input, scope);
  if (!existsSync(root)) return `No files match: ${root} does not exist.`;
  // ripgrep's own --glob would override .gitignore, and list all of node_modules for **/*.
  const matches = picomatch(pattern, { dot: true });
  const depth = pattern.includes("**") ? [] : [`--max-depth=${pattern.split("/").length}`];
  const list = async (...flags: string[]): Promise<string[]> => {
    const paths: string[] = [];
    const args = ["--files", ...depth, ...flags];
    for await (const batch of ripgrep({ tool: "Glob", root, args, withText: false, signal }, scope)) {
      for (const { path } of batch) if (matches(shownPath(root, path))) paths.push(path);
      if (paths.length >= MAX_COLLECTED) break;
    }
    return paths;
  };

  const tracked = await list();
  const paths = tracked.length > 0 ? tracked : await list("--no-ignore");
  if (paths.length === 0) return "No files match.";
  const lines = (await newestFirst(paths, signal)).slice(0, MAX_SHOWN).map((path) => shownPath(scope.workspace, path));
  if (tracked.length === 0) lines.push("(All of these are ignored files.)");
  if (paths.length > MAX_SHOWN) lines.push(`(At least ${paths.length - MAX_SHOWN} more. Narrow the pattern.)`);
  return lines.join("\n");
}

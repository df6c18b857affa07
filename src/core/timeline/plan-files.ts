import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { ABSENT, sameEntry } from "../snapshot/entries.ts";
import { decodePath, nativePath, trackedPath } from "../snapshot/paths.ts";
import type { Entry } from "../snapshot/types.ts";
import {
  ancestorsOf,
  byPath,
  foldersAbove,
  hashesOf,
  isCaptured,
  isFileChange,
  isOutside,
  requireObjects,
} from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import type { Chains } from "./ledger.ts";
import { inConflict, revertChain } from "./three-way.ts";
import type { Plan, PlannedFile } from "./types.ts";

export type FilePlan = Pick<Plan, "files" | "warnings">;

/** Names the first few of a list, and counts the rest. */
export function someOf(names: readonly string[], limit: number): string {
  const rest = names.length - limit;
  return names.slice(0, limit).join(", ") + (rest > 0 ? ` (+${rest})` : "");
}

/** Tells the paths that lie at or under the chosen ones. Without a choice, all do. */
export function pathFilter(folder: string, paths: readonly string[] | undefined): (path: string) => boolean {
  const chosen = new Set(paths?.map((path) => trackedPath(folder, path)));
  const all = !paths || chosen.has(folder);
  return (path) =>
    (all && (!paths || !isOutside(path))) || chosen.has(path) || ancestorsOf(path).some((above) => chosen.has(above));
}

/** A mistyped path must not pass for a move that had nothing to do. */
function requireMatches(folder: string, paths: readonly string[] = [], changed: readonly string[]): void {
  const unmatched = paths.find((path) => !changed.some(pathFilter(folder, [path])));
  if (unmatched === undefined) return;
  throw new UserError(
    t(`There is no change to bring in at ${unmatched}.`, `${unmatched} 没有可应用的改动。`),
    t(
      "Check the path. --dry-run without --path lists the files.",
      "请检查路径。不带 --path 的 --dry-run 会列出所有文件。",
    ),
  );
}

export async function revertChains(context: TimelineContext, chains: Chains): Promise<PlannedFile[]> {
  // Capturing a path stores it whatever its size, which is only worth it where there is a file to put back.
  const readable = [...chains].filter(([, chain]) => chain[0]?.before.kind === "file" || chain.every(isCaptured));
  const now = await context.tracker.capturePaths(readable.map(([path]) => path));
  return Promise.all(
    [...chains].map(([path, chain]) =>
      revertChain(context.store, chain, now.get(path) ?? chain.at(-1)?.after ?? ABSENT),
    ),
  );
}

/** Turns what each path should hold into what can be done to the folder as it stands. */
export async function finishFiles(
  context: TimelineContext,
  wanted: readonly PlannedFile[],
  paths?: readonly string[],
): Promise<FilePlan> {
  const folder = context.session.workspace;
  requireMatches(
    folder,
    paths,
    wanted.map(({ path }) => path),
  );
  const chosen = pathFilter(folder, paths);
  const differing = wanted.filter(({ now, target }) => !sameEntry(now, target));
  const above = foldersAbove(differing.map(({ path }) => path).filter(chosen));
  const implied = ({ path, now, target }: PlannedFile): boolean =>
    above.has(path) && now.kind !== target.kind && !isFileChange({ path, before: now, after: target });
  const unknown = ({ now, target, conflict }: PlannedFile): boolean =>
    !conflict && (now.kind === "uncaptured" || target.kind === "uncaptured");

  const selected = differing.filter((file) => chosen(file.path) || implied(file)).sort(byPath);
  const possible = selected.filter((file) => !unknown(file)).map((file) => ({ ...file, implied: implied(file) }));
  const files = await checkParents(context, checkFolders(folder, possible));
  await requireObjects(context.store, hashesOf(files.map(({ target }) => target)));
  const left = someOf(
    selected.filter(unknown).map(({ path }) => path),
    5,
  );
  return { files, warnings: left ? [t(`Not captured, so left as it is: ${left}`, `未记录，保持原样：${left}`)] : [] };
}

/** A folder that holds something which stays is not removed, and no file can take its place. */
function checkFolders(folder: string, files: readonly PlannedFile[]): PlannedFile[] {
  const going = new Set<string>();
  const checked: PlannedFile[] = [];
  for (const file of files.toReversed()) {
    const removesFolder = file.now.kind === "folder" && file.target.kind !== "folder";
    const list = (): Buffer[] => readdirSync(nativePath(resolve(folder, file.path)), "buffer");
    const names = (removesFolder && unlessMissing(list)) || [];
    if (names.every((name) => going.has(`${file.path}/${decodePath(name)}`))) {
      if (file.target.kind === "absent") going.add(file.path);
      checked.push(file);
    } else if (file.target.kind !== "absent") checked.push(inConflict(file, "blocked"));
  }
  return checked.reverse();
}

/** Nothing is written through a file or a link that stands where a parent folder should be. */
async function checkParents(context: TimelineContext, files: readonly PlannedFile[]): Promise<PlannedFile[]> {
  const created = files.filter(({ path, now }) => now.kind === "absent" && !isOutside(path));
  const parents = [...foldersAbove(created.map(({ path }) => path))];
  const entries = parents.length > 0 ? await context.tracker.capturePaths(parents) : new Map<string, Entry>();
  for (const { path, target, conflict } of files) if (!conflict) entries.set(path, target);
  const inTheWay = (path: string): boolean => ["file", "link"].includes(entries.get(path)?.kind ?? "absent");
  return files.map((file) =>
    file.target.kind !== "absent" && ancestorsOf(file.path).some(inTheWay) ? inConflict(file, "blocked") : file,
  );
}

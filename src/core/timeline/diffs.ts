import { t } from "../i18n.ts";
import { trackedPath } from "../snapshot/paths.ts";
import type { FileChange } from "../snapshot/types.ts";
import { inBatches } from "./batches.ts";
import { bytesOf, isFileChange, netChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { diffStates, type FileState, presentState, stateAt } from "./file-state.ts";
import { branchState, compareBranches } from "./merge.ts";
import { measureChange, patches } from "./patch.ts";
import type { DiffStat, FileStat, HistoryEntry, MarkPoint, Point, PromptPoint } from "./types.ts";

// What changed, for people to read.

/** Lines are counted in this many files of one list. The rest count as files only. */
const MAX_MEASURED_FILES = 500;
const MAX_SHOWN_FILES = 300;
const MAX_SHOWN_BYTES = 2 * 1024 * 1024;

/** What a prompt's steps, one step or a merge changed. */
export async function changesAt({ ledger }: TimelineContext, point: Point): Promise<FileChange[]> {
  const makers = point.kind === "prompt" ? point.steps : point.kind === "step" || point.kind === "merge" ? [point] : [];
  const changes = await Promise.all(makers.map(({ position }) => ledger.changesOf(ledger.records.at(position))));
  return netChanges(changes.flat());
}

/** A session stands for its folder as it is now, or in a shared folder for the files that it last left there. */
export async function diffSides(
  here: TimelineContext,
  from: Point | TimelineContext,
  to: Point | TimelineContext | undefined,
): Promise<FileChange[]> {
  if ("ledger" in from && to && "ledger" in to) return compareBranches(from, to);
  const state = (side: Point | TimelineContext): Promise<FileState> =>
    "ledger" in side ? branchState(side, here) : stateAt(here, side.position);
  return diffStates(await state(from), await (to ? state(to) : presentState(here)));
}

export async function measure(
  { store }: TimelineContext,
  changes: readonly FileChange[],
  limit = MAX_MEASURED_FILES,
): Promise<FileStat[]> {
  const files = changes.filter(isFileChange);
  const stats: FileStat[] = [];
  for await (const stat of inBatches(files.slice(0, limit), (change) => measureChange(store, change), bytesOf))
    stats.push(stat);
  return [...stats, ...files.slice(limit).map((change) => ({ ...change, added: 0, removed: 0, binary: false }))];
}

export function totalOf(stats: readonly FileStat[]): DiffStat {
  const sum = (key: "added" | "removed"): number => stats.reduce((total, stat) => total + stat[key], 0);
  return { files: stats.length, added: sum("added"), removed: sum("removed") };
}

/** A list that is too long to measure has no line counts, since those of a part would pass for the whole. */
export async function statOf(context: TimelineContext, changes: readonly FileChange[]): Promise<DiffStat> {
  const files = changes.filter(isFileChange).length;
  return files > MAX_MEASURED_FILES ? { files, added: 0, removed: 0 } : totalOf(await measure(context, changes));
}

/** A diff for the screen, which ends with a count of the files that it has no room for. */
export async function shownDiff({ store }: TimelineContext, changes: readonly FileChange[]): Promise<string> {
  const files = changes.filter(isFileChange);
  const parts: string[] = [];
  let bytes = 0;
  for await (const patch of patches(store, files.slice(0, MAX_SHOWN_FILES))) {
    parts.push(patch.toString());
    bytes += patch.length;
    if (bytes > MAX_SHOWN_BYTES) break;
  }
  const rest = files.length - parts.length;
  const more = t(
    `… and ${rest} more. \`timeloom diff\` prints all.`,
    `……另有 ${rest} 个文件。\`timeloom diff\` 可输出全部。`,
  );
  return parts.join("") + (rest > 0 ? `${more}\n` : "");
}

/** The steps and merges on the live path that changed a file, oldest first. */
export async function fileHistory(
  context: TimelineContext,
  points: readonly (PromptPoint | MarkPoint)[],
  file: string,
): Promise<HistoryEntry[]> {
  const path = trackedPath(context.session.workspace, file);
  const entries: HistoryEntry[] = [];
  for (const top of points) {
    const prompt = top.kind === "prompt" ? top : undefined;
    for (const point of top.kind === "prompt" ? top.steps : [top]) {
      const change = (await changesAt(context, point)).find((candidate) => candidate.path === path);
      if (change) entries.push({ point, prompt, change });
    }
  }
  return entries;
}

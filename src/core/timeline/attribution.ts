import { lstatSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { unlessMissing } from "../errors.ts";
import type { FileRecord } from "../session/file-records.ts";
import { nativePath, trackedPath } from "../snapshot/paths.ts";
import type { FileChange, Hash, Snapshot } from "../snapshot/types.ts";
import { withoutOthers } from "./activity.ts";
import { ancestorsOf, differs, foldersAbove, hashesOf, isFileChange, unpackChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import type { Running } from "./running.ts";

// Tells which of the changes that were seen across a step are its own.

/** A file tool that is still at work after this long is not waited for. */
const WRITE_WAIT_MS = 2000;
const WRITE_CHECK_MS = 2;
/** File times lag the clock by up to a tick. */
const TICK_MS = 20;

export interface OpenStep {
  record: FileRecord<"step">;
  /** Empty for a tool that has none. */
  command: string;
  /** The end of the folder's activity when the step began. Unknown after a crash. */
  offset: number | undefined;
  /** When it stopped, if its end is captured only later. */
  stoppedAt?: number;
}

export interface Attributed {
  changes: FileChange[];
  /** Those of `changes` that are not to be taken back unasked, and why. */
  unsure: FileChange[];
  doubt?: "overlap" | "movedIn";
  root?: Hash;
}

/** Undefined if there is no snapshot to compare. `snapshot` is the folder now, if the caller has it. */
export async function attribute(
  context: TimelineContext,
  step: OpenStep,
  snapshot: Snapshot | undefined,
): Promise<Attributed | undefined> {
  const { record, stoppedAt } = step;
  const seen = record.entries ? await writtenPaths(context, record) : await commandChanges(context, step, snapshot);
  if (!seen || stoppedAt === undefined) return seen;
  if (record.background) return { ...seen, root: undefined };
  // What was saved later is someone else's. Only where the step was known to aim at it may it hold some of both.
  const folder = context.session.workspace;
  const aimedAt = record.entries ? (): boolean => true : namedBy(step.command, folder);
  const later = new Set(seen.changes.filter((change) => (changedAt(folder, change) ?? 0) > stoppedAt));
  const changes = seen.changes.filter((change) => !later.has(change) || aimedAt(change));
  const unsure = new Set([...seen.unsure, ...later]);
  return { changes, unsure: changes.filter((change) => unsure.has(change)) };
}

async function writtenPaths({ tracker }: TimelineContext, { entries = [] }: FileRecord<"step">): Promise<Attributed> {
  const now = await tracker.capturePaths(entries.map(([path]) => path));
  const changes = entries.map(([path, before]) => ({ path, before, after: now.get(path) ?? before }));
  return { changes: changes.filter(differs), unsure: [] };
}

async function commandChanges(
  context: TimelineContext,
  { record, command, offset, stoppedAt }: OpenStep,
  snapshot: Snapshot | undefined,
): Promise<Attributed | undefined> {
  const { store, session, activity } = context;
  if (!record.root || (stoppedAt !== undefined && !(await store.has(record.root)))) return undefined;
  const root = (snapshot ?? (await context.capture()))?.root;
  if (!root) return undefined;
  if (root === record.root) return { changes: [], unsure: [], root };
  const seen = await store.diff(record.root, root);

  // A step is announced before it leaves the list of running ones, so in this order none is missed.
  const rivals = (await onceFilesAreWritten(context)).filter((other) => other.session !== session.id);
  const theirs: FileChange[][] = [];
  const disputed = new Set<string>();
  for (const notice of activity.since(offset === undefined ? record.at : 0, offset)) {
    const open = notice.session === session.id ? [] : await unpackChanges(store, notice.unsure ?? []);
    for (const { path } of open) disputed.add(path);
    const paths = new Set(open.map(({ path }) => path));
    theirs.push((await unpackChanges(store, notice.changes)).filter(({ path }) => !paths.has(path)));
  }

  // Time cannot tell two commands apart. A file goes to the one that names it, and is otherwise in doubt for both.
  const folder = session.workspace;
  const namedHere = namedBy(command, folder);
  const namedThere = namedBy(rivals.map((rival) => rival.command).join("\n"), folder);
  const rivalsFrom = Math.min(...rivals.map(({ at }) => at)) - TICK_MS;
  const contested = (change: FileChange): boolean =>
    rivals.length > 0 && (changedAt(folder, change) ?? rivalsFrom) >= rivalsFrom;
  const changes: FileChange[] = [];
  const unsure: FileChange[] = [];
  for (const change of withoutOthers(seen, theirs.flat())) {
    const shared = disputed.has(change.path) || contested(change);
    if (shared && namedThere(change) && !namedHere(change)) continue;
    changes.push(change);
    if (shared && isFileChange(change) && namedHere(change) === namedThere(change)) unsure.push(change);
  }
  const arrivals = movedIn(folder, changes, record.at - TICK_MS);
  const doubt = unsure.length > 0 ? "overlap" : arrivals.length > 0 ? "movedIn" : undefined;
  return { changes, unsure: [...new Set([...unsure, ...arrivals])], doubt, root };
}

/**
 * The new files that are older than the step, and came from no captured path. They were moved in from outside or
 * from an ignored folder, to which a rewind cannot return them.
 */
function movedIn(folder: string, changes: readonly FileChange[], start: number): FileChange[] {
  const replaced = new Set(hashesOf(changes.map(({ before }) => before)));
  const arrivals = changes.filter(({ path, before, after }) => {
    if (before.kind !== "absent" || after.kind !== "file" || replaced.has(after.hash)) return false;
    const stats = statsOf(folder, path);
    return stats !== undefined && stats.nlink === 1 && stats.birthtimeMs > 0 && stats.birthtimeMs < start;
  });
  // A captured file that was renamed and then edited looks the same.
  const present = new Set(hashesOf(changes.map(({ after }) => after)));
  const lostCaptured = changes.some(({ before, after }) => {
    return before.kind === "file" && after.kind === "absent" && !present.has(before.hash);
  });
  const lostUncaptured = changes.some(({ before, after }) => before.kind === "uncaptured" && after.kind === "absent");
  return lostCaptured && !lostUncaptured ? [] : arrivals;
}

/** The commands that are running in the folder. A file tool is quick, and then says exactly what it changed. */
async function onceFilesAreWritten({ running }: TimelineContext): Promise<Running[]> {
  const start = Date.now();
  for (; ; await delay(WRITE_CHECK_MS)) {
    const steps = running.list();
    const writing = steps.some(({ command, at }) => command === undefined && at <= start);
    if (!writing || Date.now() - start > WRITE_WAIT_MS) return steps.filter(({ command }) => command !== undefined);
  }
}

/** Whether a command's words name a change's path, or a folder that went or came with it. */
function namedBy(command: string, folder: string): (change: FileChange) => boolean {
  const words = [...command.matchAll(/'([^']+)'|"([^"]+)"|[^\s'"<>|&;()=]+/g)];
  const paths = new Set(words.map(([word, single, double]) => trackedPath(folder, single ?? double ?? word)));
  const above = foldersAbove(paths);
  return (change) =>
    paths.has(change.path) ||
    (!isFileChange(change) && above.has(change.path)) ||
    (change.after.kind === "absent" && ancestorsOf(change.path).some((parent) => paths.has(parent)));
}

/** When a file last changed in any way. Nothing tells that of a deletion, and a folder's time follows its files. */
function changedAt(folder: string, { path, after }: FileChange): number | undefined {
  if (after.kind === "folder" || after.kind === "absent") return undefined;
  return statsOf(folder, path)?.ctimeMs;
}

function statsOf(folder: string, path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(nativePath(resolve(folder, path))));
}

import { sameEntry } from "../snapshot/entries.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Entry, MergeLabels } from "../snapshot/types.ts";
import { hashesOf, requireObjects } from "./change-set.ts";
import type { OwnChange } from "./ledger.ts";
import type { ConflictCause, Doubt, PlannedFile, Resolution } from "./types.ts";

// Decides what one path should hold, from entries alone. Nothing here looks at the folder.

const REWIND_LABELS: MergeLabels = { ours: "current", theirs: "checkpoint" };

/** In a conflict of lines, `entry` holds the markers. */
type Outcome = { entry: Entry; cause: "lines" | undefined } | { entry: undefined; cause: "whole" };

async function mergeEntries(
  store: ObjectStore,
  { base, ours, theirs }: Record<"base" | "ours" | "theirs", Entry>,
  labels: MergeLabels,
): Promise<Outcome> {
  if (sameEntry(base, ours)) return { entry: theirs, cause: undefined };
  if (sameEntry(base, theirs) || sameEntry(ours, theirs)) return { entry: ours, cause: undefined };
  if (ours.kind === "folder" && theirs.kind === "folder") return { entry: ours, cause: undefined };
  // A folder's mode is no reason to keep it, or to bring it back.
  if (base.kind === "folder" && [ours.kind, theirs.kind].sort().join() === "absent,folder") {
    return { entry: ours.kind === "absent" ? ours : theirs, cause: undefined };
  }
  if (ours.kind !== "file" || theirs.kind !== "file") return { entry: undefined, cause: "whole" };
  const old = base.kind === "file" ? base : undefined;
  const mode = ours.mode === old?.mode ? theirs.mode : ours.mode;
  if (ours.hash === old?.hash) return { entry: { ...theirs, mode }, cause: undefined };
  if (theirs.hash === old?.hash || theirs.hash === ours.hash) return { entry: { ...ours, mode }, cause: undefined };
  await requireObjects(store, hashesOf([base, ours, theirs]));
  const merged = await store.merge3(old?.hash, ours.hash, theirs.hash, labels);
  if (merged.kind === "unmergeable") return { entry: undefined, cause: "whole" };
  const entry: Entry = { kind: "file", hash: merged.hash, size: merged.size, mode };
  return { entry, cause: merged.kind === "conflict" ? "lines" : undefined };
}

export function plainFile(path: string, now: Entry, target: Entry): PlannedFile {
  return { path, now, target, implied: false, merged: false, doubt: undefined, conflict: undefined };
}

export function inConflict(file: PlannedFile, cause: ConflictCause, markers?: Entry): PlannedFile {
  const choices: Resolution[] = ["keep"];
  if (cause !== "blocked" && file.now.kind !== "uncaptured") choices.push("overwrite");
  if (markers) choices.push("markers");
  return { ...file, conflict: { cause, choices, markers } };
}

type Replay = Outcome | { entry: undefined; cause: "uncertain" };

/** Carries someone else's edit, from `base` to `ours`, over to the reverted file. A conflict stays one. */
async function replayEdit(store: ObjectStore, replay: Replay, base: Entry, ours: Entry): Promise<Replay> {
  if (!replay.entry) return replay;
  if (base.kind === "uncaptured") return { entry: undefined, cause: "uncertain" };
  const outcome = await mergeEntries(store, { base, ours, theirs: replay.entry }, REWIND_LABELS);
  return outcome.entry ? { entry: outcome.entry, cause: replay.cause ?? outcome.cause } : outcome;
}

/**
 * Takes a path's chain of changes back. It starts from what the path held before them, and replays onto that what
 * others did between and after them. A target of kind "uncaptured" means that the path cannot go back.
 */
export async function revertChain(store: ObjectStore, chain: readonly OwnChange[], now: Entry): Promise<PlannedFile> {
  const [first] = chain;
  if (!first) throw new Error("A chain has at least one change.");
  const doubts = chain.map((change) => change.doubt);
  const doubt: Doubt | undefined = doubts.includes("idle") ? "idle" : doubts.find(Boolean);
  const file = { ...plainFile(first.path, now, first.before), doubt };
  if (sameEntry(now, first.before) || first.before.kind === "uncaptured") return file;
  if (now.kind === "uncaptured") return first.before.kind === "file" ? inConflict(file, "uncaptured") : file;

  // What the path would hold without the chain, as of just before each of its changes.
  const earlier: Replay[] = [];
  let replay: Replay = { entry: first.before, cause: undefined };
  for (const [index, { after }] of chain.entries()) {
    earlier.push(replay);
    const ours = chain[index + 1]?.before ?? now;
    if (sameEntry(after, ours)) continue;
    // Someone may have taken the last changes back already, with `git checkout` for example.
    const back = chain.findLastIndex(({ before }, at) => at <= index && sameEntry(before, ours));
    replay = earlier[back] ?? (await replayEdit(store, replay, after, ours));
  }
  const { entry: result, cause } = replay;
  if (!result || cause) return inConflict(file, cause ?? "whole", result);
  const reverted = { ...file, target: result, merged: !sameEntry(result, first.before) };
  const unsure = chain.find((change) => change.unsure);
  return unsure ? inConflict(reverted, unsure.doubt === "movedIn" ? "onlyCopy" : "uncertain") : reverted;
}

/** Brings a branch's change to a path into the receiver's version of it. */
export async function mergeChange(
  store: ObjectStore,
  { path, before, after }: Pick<OwnChange, "path" | "before" | "after">,
  now: Entry,
  labels: MergeLabels,
): Promise<PlannedFile> {
  const file = plainFile(path, now, after);
  if (after.kind === "uncaptured") return file;
  if (now.kind === "uncaptured") return inConflict(file, "uncaptured");
  const { entry, cause } = await mergeEntries(store, { base: before, ours: now, theirs: after }, labels);
  return cause ? inConflict(file, cause, entry) : { ...file, target: entry, merged: !sameEntry(entry, after) };
}

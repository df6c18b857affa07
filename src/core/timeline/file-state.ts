import { existsSync } from "node:fs";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import { ABSENT } from "../snapshot/entries.ts";
import type { Entry, FileChange, Hash } from "../snapshot/types.ts";
import { isHalfFilled } from "../workspace/branch-folder.ts";
import { byPath, differs, isCaptured, requireObjects } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import type { Ledger } from "./ledger.ts";

/** A session's files at some moment. */
export interface FileState {
  context: TimelineContext;
  /** Absent if no whole snapshot was taken then. */
  root: Hash | undefined;
  gitHead: string | undefined;
  /** What the steps around that moment tell of single paths. It holds where the snapshot does not reach. */
  known: ReadonlyMap<string, Entry>;
}

interface Anchor {
  root: Hash | undefined;
  git: string | undefined;
  /** The position from which changes have to be laid over the snapshot. */
  from: number;
}

function anchorOf(ledger: Ledger, record: FileRecord | undefined, index: number, passed: boolean): Anchor | undefined {
  switch (record?.type) {
    case "checkpoint": {
      // A checkpoint without a snapshot ends the search: an older one must never stand in for it.
      const snapshot = ledger.snapshotOf(record.id);
      return { root: snapshot?.root, git: snapshot?.git, from: index };
    }
    case "bookmark":
      return { root: record.root, git: record.git, from: index };
    case "step": {
      const after = passed && !record.background ? ledger.endOf(record.id)?.root : undefined;
      if (after) return { root: after, git: record.git, from: index + 1 };
      return record.root ? { root: record.root, git: record.git, from: index } : undefined;
    }
    case "move":
      return passed && record.root ? { root: record.root, git: record.git, from: index + 1 } : undefined;
    default:
      return undefined;
  }
}

/** The newest whole snapshot that the files at a position follow from. */
export function anchorAt(ledger: Ledger, position: number, searchFrom = position): Anchor {
  for (let index = searchFrom; index >= 0; index--) {
    const anchor = anchorOf(ledger, ledger.records.at(index), index, index < position);
    if (anchor) return anchor;
  }
  return { root: undefined, git: undefined, from: 0 };
}

/** Each path that changed from a position on, as it was before. */
export async function entriesBefore(ledger: Ledger, position: number): Promise<Map<string, Entry>> {
  const changes = (await ledger.changesBetween(position)).filter(isCaptured);
  return new Map(changes.reverse().map(({ path, before }) => [path, before]));
}

export function stateAt(context: TimelineContext, position: number): Promise<FileState> {
  return stateFrom(context, anchorAt(context.ledger, position), position);
}

/** The newest snapshot that there is, with the steps since. For a folder that is gone, nothing better is left. */
export function lastLoggedState(context: TimelineContext): Promise<FileState> {
  const { ledger } = context;
  let anchor = anchorAt(ledger, ledger.records.length);
  while (!anchor.root && anchor.from > 0) anchor = anchorAt(ledger, ledger.records.length, anchor.from - 1);
  return stateFrom(context, anchor, ledger.records.length);
}

async function stateFrom(context: TimelineContext, { root, git, from }: Anchor, position: number): Promise<FileState> {
  const { ledger, store } = context;
  const record = ledger.records.at(position);
  const overlay = new Map([
    ...(await ledger.changesBetween(from, position))
      .filter(isCaptured)
      .map(({ path, after }) => [path, after] as const),
    ...((record?.type === "step" && record.entries) || []),
  ]);
  const known = new Map([...(await entriesBefore(ledger, position)), ...overlay]);
  if (root) await requireObjects(store, [root]);
  return { context, root: root && overlay.size > 0 ? await store.amend(root, overlay) : root, gitHead: git, known };
}

/** In a folder that was removed, or never wholly written, the missing files would pass for deleted ones. */
function hasFolder({ session, options }: TimelineContext): boolean {
  return existsSync(session.workspace) && !isHalfFilled(options.dataDir, session.workspace);
}

/** The files now. For a branch without its folder, they are those that its log tells of. */
export async function presentState(context: TimelineContext, signal?: AbortSignal): Promise<FileState> {
  if (!hasFolder(context)) return lastLoggedState(context);
  const snapshot = await context.capture(signal);
  return { context, root: snapshot?.root, gitHead: snapshot?.gitHead, known: new Map() };
}

export function requireRoot({ root }: FileState): Hash {
  if (root) return root;
  throw new UserError(
    t("There is no snapshot of the whole folder at this point.", "该位置没有整个文件夹的快照。"),
    t(
      "It was imported, its capture failed, or only edited files are tracked here. A plain rewind still works.",
      "它可能是导入的、记录失败了，或此处只记录编辑过的文件。普通回退仍然可用。",
    ),
  );
}

/** Entries for `paths`. Where the snapshot is silent, steps speak; a path that none touched is as it is now. */
async function entriesIn(state: FileState, paths: readonly string[]): Promise<Map<string, Entry>> {
  const entries = state.root ? await state.context.store.lookup(state.root, paths) : new Map<string, Entry>();
  const untouched: string[] = [];
  for (const path of paths) {
    if ((entries.get(path)?.kind ?? "uncaptured") !== "uncaptured") continue;
    const known = state.known.get(path);
    if (known) entries.set(path, known);
    else untouched.push(path);
  }
  if (untouched.length === 0 || !hasFolder(state.context)) return entries;
  return new Map([...entries, ...(await state.context.tracker.capturePaths(untouched))]);
}

/** Every path that differs between two states. Without whole snapshots, these are the paths that steps touched. */
export async function diffStates(a: FileState, b: FileState, also: readonly string[] = []): Promise<FileChange[]> {
  const whole = a.root && b.root ? await a.context.store.diff(a.root, b.root) : [];
  const loose = new Set([...a.known.keys(), ...b.known.keys(), ...also]);
  const paths = [...loose];
  const [before, after] = await Promise.all([entriesIn(a, paths), entriesIn(b, paths)]);
  const touched = paths.map((path) => ({ path, before: before.get(path) ?? ABSENT, after: after.get(path) ?? ABSENT }));
  return [...whole.filter(({ path }) => !loose.has(path)), ...touched.filter(differs)].sort(byPath);
}

import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import { newSessionId } from "../session/ids.ts";
import type { Session } from "../session/session.ts";
import type { FileChange, Snapshot } from "../snapshot/types.ts";
import {
  type BranchFolder,
  createBranchFolder,
  ensureBranchFolder,
  isBranchFolder,
  removeBranchFolder,
  unfinishedWork,
} from "../workspace/branch-folder.ts";
import type { Notice } from "./activity.ts";
import { stampOf } from "./apply.ts";
import { isFileChange, isOutside, netChanges, packChanges, unpackChanges } from "./change-set.ts";
import { TimelineContext } from "./context.ts";
import { type FileState, lastLoggedState, presentState, requireRoot, stateAt } from "./file-state.ts";
import { addToChain, type Chains } from "./ledger.ts";
import { newFolderNote, sharedFolderNote } from "./notes.ts";
import { finishFiles, revertChains } from "./plan-files.ts";
import type { ForkOptions, Plan } from "./types.ts";

// Forks, and the folders that branches work in.

export interface Fork {
  /** Open for writing. */
  session: Session;
  /** Its own folder, which is still being filled. */
  folder: BranchFolder | undefined;
}

type MoveDraft = Pick<FileRecord<"move">, "kind"> & Partial<FileRecord<"move">>;

/** Logs a move that writes no file of this session's own. */
function logPlainMove({ session, ledger }: TimelineContext, draft: MoveDraft, note: string | undefined): void {
  const id = ledger.newId();
  session.append({ type: "move", id, at: Date.now(), title: "", code: false, changes: [], to: id, ...draft });
  if (note) session.add({ kind: "note", source: "branch", body: { text: note } });
}

function snapshotOf(state: FileState): Snapshot {
  return { root: requireRoot(state), gitHead: state.gitHead };
}

function newFolder(context: TimelineContext, name: string, snapshot: Snapshot): BranchFolder {
  const { store, dataDir, branchSetup } = context.options;
  const setup = branchSetup?.() ?? { copy: [] };
  return createBranchFolder({ store, dataDir, name, source: context.session.workspace, snapshot, ...setup });
}

function filesIn(changes: readonly FileChange[]): string[] {
  return changes.filter(isFileChange).map(({ path }) => path);
}

export async function fork(context: TimelineContext, options: ForkOptions): Promise<Fork> {
  const { session, ledger, store } = context;
  const { at, name, ownFolder, id = newSessionId() } = options;
  const node = at ? at.head : session.head;
  const later = at ? netChanges(await ledger.storedChanges(ledger.records.slice(at.position))) : [];
  let draft: MoveDraft = { kind: "fork" };
  let note: string | undefined;
  let folder: BranchFolder | undefined;
  if (ownFolder) {
    const snapshot = snapshotOf(at ? await stateAt(context, at.position) : await presentState(context));
    // The branch never had the later changes, which is logged as if it had rewound them.
    const back = later.filter(({ path }) => !isOutside(path)).map((c) => ({ ...c, before: c.after, after: c.before }));
    const changes = await packChanges(store, back);
    const to = at && ledger.idAt(at.position);
    folder = newFolder(context, name ?? id.slice(0, 8), snapshot);
    const { root, gitHead: git } = snapshot;
    draft = { ...draft, ...(to ? { to } : {}), changes, root, git, formerFolder: session.workspace };
    note = newFolderNote(session.workspace, folder.path);
  } else if (later.length > 0) {
    const opening = "This branch starts from an earlier point. These files hold changes that it does not show";
    note = sharedFolderNote(opening, filesIn(later));
  }
  const child = session.fork({ node, id, name, workspace: folder?.path });
  try {
    logPlainMove(new TimelineContext({ ...context.options, session: child }), draft, note);
  } catch (error) {
    child.close();
    throw error;
  }
  return { session: child, folder };
}

/** What other branches of this session have changed in its folder since it last worked there. */
export function siblingNotices({ session, ledger, activity }: TimelineContext): Notice[] {
  const last = ledger.records.findLast((record) => "at" in record);
  if (!last) return [];
  return activity
    .since(last.at)
    .filter(
      ({ id, family, session: by }) =>
        family === ledger.family && by !== session.id && ledger.positionOf(id) === undefined,
    );
}

/** Takes the siblings' changes out of the folder. Hand edits stay, as in a rewind. */
export async function planReturn(context: TimelineContext): Promise<Plan> {
  const chains: Chains = new Map();
  for (const { id, changes } of siblingNotices(context)) {
    for (const change of await unpackChanges(context.store, changes)) {
      addToChain(chains, { ...change, by: id, doubt: undefined });
    }
  }
  const to = context.ledger.records.length;
  return {
    kind: "return",
    title: context.session.meta.name ?? context.session.meta.title ?? context.session.id,
    head: undefined,
    draft: undefined,
    ...(await finishFiles(context, await revertChains(context, chains))),
    basis: { stamp: stampOf(context), code: true, to, leftBehind: [], midReply: false },
  };
}

/** Goes on with the folder as the siblings left it, and tells the model. */
export function keepFiles(context: TimelineContext, { files }: Plan): void {
  const paths = files.filter(({ implied }) => !implied).map(({ path }) => path);
  const opening = "Another branch of this conversation has since changed these files in the same folder";
  logPlainMove(context, { kind: "return" }, paths.length > 0 ? sharedFolderNote(opening, paths) : undefined);
}

/** Gives the session a folder that holds its files as they are now, but for what its siblings changed. */
export async function moveToOwnFolder(context: TimelineContext): Promise<BranchFolder> {
  const { session, store } = context;
  session.requireWritable();
  const { files } = await planReturn(context);
  const present = snapshotOf(await presentState(context));
  const root = await store.amend(present.root, new Map(files.map(({ path, target }) => [path, target])));
  const formerFolder = session.workspace;
  const folder = newFolder(context, session.meta.name ?? session.id.slice(0, 8), { ...present, root });
  session.setMeta({ workspace: folder.path });
  // A conversation that has not begun knows of no other folder.
  const note = session.head === null ? undefined : newFolderNote(formerFolder, folder.path);
  logPlainMove(context, { kind: "return", root, git: present.gitHead, formerFolder }, note);
  return folder;
}

function hasOwnFolder({ options, session }: TimelineContext): boolean {
  return isBranchFolder(options.dataDir, session.workspace);
}

export async function removeFolder(context: TimelineContext): Promise<void> {
  const { session, ledger, store, options } = context;
  if (!hasOwnFolder(context)) {
    throw new UserError(t("This branch has no folder of its own.", "该分支没有独立的文件夹。"));
  }
  const { root, gitHead } = snapshotOf(await presentState(context));
  session.append({ type: "bookmark", id: ledger.newId(), at: Date.now(), node: session.head, root, git: gitHead });
  session.sync();
  await removeBranchFolder(store, options.dataDir, session.workspace);
}

/** Writes a branch's folder again from its last snapshot if it was removed, or finishes making it. */
export async function rebuildFolder(context: TimelineContext): Promise<BranchFolder | undefined> {
  const { session, ledger, store, options } = context;
  if (!hasOwnFolder(context) || !unfinishedWork(options.dataDir, session.workspace)) return undefined;
  const snapshot = snapshotOf(await lastLoggedState(context));
  const source = ledger.moves.find((move) => move.formerFolder)?.formerFolder ?? session.workspace;
  const setup = options.branchSetup?.() ?? { copy: [] };
  return ensureBranchFolder({ store, dataDir: options.dataDir, path: session.workspace, source, snapshot, ...setup });
}

import { UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { textOf } from "../session/content.ts";
import type { FileRecord } from "../session/file-records.ts";
import { indexRow } from "../session/index-row.ts";
import { sessionLabel } from "../session/label.ts";
import { ABSENT } from "../snapshot/entries.ts";
import type { Entry, FileChange } from "../snapshot/types.ts";
import { stampOf } from "./apply.ts";
import { isCaptured, isOutside, unpackChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { diffStates, entriesBefore, type FileState, presentState, stateAt } from "./file-state.ts";
import { finishFiles, pathFilter } from "./plan-files.ts";
import { mergeChange } from "./three-way.ts";
import type { Plan, RewindOptions } from "./types.ts";

const MAX_QUOTED_PROMPTS = 10;

function branchName({ session }: TimelineContext): string {
  return sessionLabel(indexRow(session, 0));
}

/**
 * A file outside the folder is one and the same for both branches, and ignored folders are each branch's own affair.
 * What the fork point did not capture was never copied, so a branch that lacks it has not deleted it.
 */
function isBranchWork({ path, before, after }: FileChange): boolean {
  if (isOutside(path) || (after.kind === "uncaptured" && after.reason === "ignored")) return false;
  return before.kind !== "uncaptured" || after.kind === "file" || after.kind === "link";
}

/** The first fork that `own` made and `other` does not share, with the position that it was made from. */
function firstForkApart(own: TimelineContext, other: TimelineContext): { index: number; from: number } | undefined {
  const fork = own.ledger.moves.find(({ kind, id }) => kind === "fork" && other.ledger.positionOf(id) === undefined);
  const index = fork && own.ledger.positionOf(fork.id);
  return index === undefined ? undefined : { index, from: own.ledger.positionOf(fork?.to ?? "") ?? index };
}

/** The files where two branches parted. For sessions that are no kin, those that `source` started with. */
async function forkState(receiver: TimelineContext, source: TimelineContext): Promise<FileState> {
  const [earliest] = [source, receiver]
    .flatMap((context, side) => {
      const fork = firstForkApart(context, side === 0 ? receiver : source);
      return fork && receiver.ledger.family === source.ledger.family ? [{ context, ...fork }] : [];
    })
    .sort((a, b) => a.from - b.from);
  const { context, index, from } = earliest ?? { context: source, index: 0, from: 0 };
  const record = context.ledger.records.at(index);
  // A fork into a folder of its own needs no older snapshot, which may have expired.
  const { root, gitHead } =
    record?.type === "move" && record.root ? { root: record.root, gitHead: record.git } : await stateAt(context, index);
  const known = await entriesBefore(source.ledger, context === source ? index + Number(record?.type === "move") : from);
  return { root, gitHead, context: source, known };
}

/** A branch's files. In a folder that it shares with `other`, they are those that it last left there. */
export function branchState(branch: TimelineContext, other: TimelineContext, signal?: AbortSignal): Promise<FileState> {
  const shared = branch.session.workspace === other.session.workspace;
  return shared ? stateAt(branch, branch.ledger.records.length) : presentState(branch, signal);
}

/** What the merges from `source` into `receiver` brought, leaving out the paths on which they were undone. */
async function takenBy(receiver: TimelineContext, source: TimelineContext): Promise<(FileChange & { at: number })[]> {
  const { ledger, store } = receiver;
  const merges = ledger.moves.filter((move) => move.merge?.session === source.session.id);
  const standing = merges.length > 0 ? await ledger.chainsSince(0) : undefined;
  const taken = async (move: FileRecord<"move">): Promise<(FileChange & { at: number })[]> => {
    const written = new Set((await ledger.changesOf(move)).map(({ path }) => path));
    const stands = (path: string): boolean => standing?.get(path)?.some(({ by }) => by === move.id) === true;
    // A path that needed no write stands or falls with the merge as a whole.
    const whole = written.size === 0 || [...written].some(stands);
    const changes = await unpackChanges(store, move.merge?.taken ?? []);
    return changes.filter(({ path }) => (written.has(path) ? stands(path) : whole)).map((c) => ({ ...c, at: move.at }));
  };
  return (await Promise.all(merges.map(taken))).flat();
}

/** The fork point, moved on by every merge between the two, so that a second merge brings only what is new. */
async function mergeBase(receiver: TimelineContext, source: TimelineContext): Promise<FileState> {
  const base = await forkState(receiver, source);
  const taken = [...(await takenBy(receiver, source)), ...(await takenBy(source, receiver))];
  if (taken.length === 0) return base;
  const overlay = new Map<string, Entry>(taken.sort((a, b) => a.at - b.at).map(({ path, after }) => [path, after]));
  const root = base.root && (await receiver.store.amend(base.root, overlay));
  return { ...base, root, known: new Map([...base.known, ...overlay]) };
}

/** Tells the receiving conversation what the branch was asked, and how it ended. */
function summarize(receiver: TimelineContext, source: TimelineContext): string {
  const own = source.session.path().filter(({ id }) => !receiver.session.nodes.has(id));
  const prompts = own.flatMap((node) => (node.kind === "prompt" ? [`- ${node.title}`] : []));
  const reply = own.findLast((node) => node.kind === "reply");
  const ending = reply?.kind === "reply" ? oneLine(textOf(reply.body.content), 1000) : "";
  return [
    `The user merged the files of the branch "${branchName(source)}" into this folder.`,
    ...(prompts.length > 0 ? ["That branch was asked:", ...prompts.slice(-MAX_QUOTED_PROMPTS)] : []),
    ...(ending ? [`Its last reply: ${ending}`] : []),
  ].join("\n");
}

export async function planMerge(
  receiver: TimelineContext,
  source: TimelineContext,
  { paths, signal }: Pick<RewindOptions, "paths" | "signal">,
): Promise<Plan> {
  if (receiver.session.id === source.session.id) {
    throw new UserError(
      t("A session cannot be merged into itself.", "会话不能合并到自身。"),
      t("Name the session that receives the changes with --session.", "请用 --session 指定接收改动的会话。"),
    );
  }
  const theirs = await branchState(source, receiver, signal);
  const all = (await diffStates(await mergeBase(receiver, source), theirs)).filter(isBranchWork);
  const now = await receiver.tracker.capturePaths(
    all.filter(({ after }) => after.kind !== "uncaptured").map(({ path }) => path),
  );
  const labels = { ours: branchName(receiver), theirs: branchName(source) };
  const wanted = await Promise.all(
    all.map((change) => mergeChange(receiver.store, change, now.get(change.path) ?? ABSENT, labels)),
  );
  const chosen = pathFilter(receiver.session.workspace, paths);
  const incoming = all.filter(({ path, after }) => chosen(path) && after.kind !== "uncaptured");
  const complete = all.every(({ path }) => chosen(path));
  const summary = summarize(receiver, source);
  const merge = { session: source.session.id, root: complete ? theirs.root : undefined, incoming, summary };
  return {
    kind: "merge",
    title: branchName(source),
    head: undefined,
    draft: undefined,
    ...(await finishFiles(receiver, wanted, paths)),
    basis: { stamp: stampOf(receiver), code: true, to: undefined, leftBehind: [], midReply: false, merge },
  };
}

/** What `branch` has changed since it parted from `other`. */
export async function changesSinceFork(branch: TimelineContext, other: TimelineContext): Promise<FileChange[]> {
  return (await diffStates(await forkState(other, branch), await branchState(branch, other))).filter(isBranchWork);
}

/** From the files of one branch to those of another. */
export async function compareBranches(a: TimelineContext, b: TimelineContext): Promise<FileChange[]> {
  const [left, right, sinceA, sinceB] = await Promise.all([
    branchState(a, b),
    branchState(b, a),
    forkState(b, a),
    forkState(a, b),
  ]);
  // Where no snapshot reaches, such as into an ignored folder, the paths that either branch edited are compared.
  const edited = [...sinceA.known.keys(), ...sinceB.known.keys()].filter((path) => !isOutside(path));
  const changes = await diffStates(left, right, edited);
  return changes.filter((change) => isCaptured(change) && !isOutside(change.path));
}

import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import type { NodeId } from "../session/nodes.ts";
import { stampOf } from "./apply.ts";
import { isFileChange, netChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { anchorAt, diffStates, presentState, requireRoot, stateAt } from "./file-state.ts";
import { addToChain, type Chains } from "./ledger.ts";
import { type FilePlan, finishFiles, revertChains, someOf } from "./plan-files.ts";
import { mergePoint } from "./points.ts";
import { plainFile } from "./three-way.ts";
import type { MoveKind, Plan, PlannedFile, Point, RewindOptions } from "./types.ts";

// Plans for rewind, undo and redo.

const NO_FILES: FilePlan = { files: [], warnings: [] };

type Target = Pick<Point, "id" | "title" | "head" | "position"> & { kind: Point["kind"] | "move" };

export async function planRewind(
  context: TimelineContext,
  point: Target,
  options: RewindOptions,
  kind: MoveKind = "rewind",
): Promise<Plan> {
  const { session } = context;
  const { restore = "both", exact = false, paths, signal } = options;
  const code = restore !== "conversation";
  const conversation = restore !== "code";
  const wanted = code && exact ? await exactFiles(context, point.position, signal) : undefined;
  const own = wanted ?? (code ? await revertChains(context, await context.ledger.chainsSince(point.position)) : []);
  const { files, warnings } = code ? await finishFiles(context, own, paths) : NO_FILES;
  const last = session.node(point.head);
  const prompt = session.node(point.id);
  return {
    kind,
    title: point.title,
    head: conversation ? { to: point.head } : undefined,
    draft: conversation && prompt?.kind === "prompt" ? prompt.body.text : undefined,
    files,
    warnings: code ? [...(await limitsSince(context, point.position, exact)), ...warnings] : [],
    basis: {
      stamp: stampOf(context),
      code,
      to: point.position,
      leftBehind: conversation ? await changedPaths(context, point.position, code ? own : undefined) : [],
      midReply: conversation && point.kind === "step" && last !== undefined && cutsReply(context, point.id, last.id),
    },
  };
}

/** Whether the step's own reply stays on the path, with the step's call unanswered. */
function cutsReply({ ledger }: TimelineContext, stepId: string, head: NodeId): boolean {
  const step = ledger.recordOf(stepId);
  return step?.type === "step" && !step.background && step.node === head;
}

/** The files that are not as they were at a position. */
async function changedPaths(
  { ledger }: TimelineContext,
  position: number,
  planned: readonly PlannedFile[] | undefined,
): Promise<string[]> {
  const changes =
    planned?.map(({ path, now, target }) => ({ path, before: now, after: target })) ??
    (await ledger.storedChanges(ledger.records.slice(position)));
  return netChanges(changes)
    .filter(isFileChange)
    .map(({ path }) => path);
}

async function exactFiles(context: TimelineContext, position: number, signal?: AbortSignal): Promise<PlannedFile[]> {
  const target = await stateAt(context, position);
  requireRoot(target);
  const changes = await diffStates(await presentState(context, signal), target);
  return changes.map(({ path, before, after }) => plainFile(path, before, after));
}

/** What has happened since a position that no move can take back. */
async function limitsSince(context: TimelineContext, position: number, exact: boolean): Promise<string[]> {
  const { ledger } = context;
  const warnings: string[] = [];
  const then = anchorAt(ledger, position).git;
  const now = then && (await context.tracker.gitHead());
  if (then && now && now !== then) {
    const [from, to] = [then.slice(0, 10), now.slice(0, 10)];
    warnings.push(
      t(
        `Git HEAD has moved from ${from} to ${to}, and is not rewound. To move it back too: git reset ${from}`,
        `Git HEAD 已从 ${from} 移到 ${to}，不会随之回退。如需一并退回：git reset ${from}`,
      ),
    );
  }
  const unrecorded = ledger.records
    .slice(position)
    .flatMap((record) => (record.type === "step" && !record.background && !ledger.changeSetOf(record) ? [record] : []));
  if (unrecorded.length > 0 && !exact) {
    const names = someOf(
      unrecorded.map(({ tool, title }) => `${tool} ${title}`),
      3,
    );
    warnings.push(
      t(`Ran without a checkpoint, so its changes stay: ${names}`, `运行时没有检查点，其改动会保留：${names}`),
    );
  }
  return warnings;
}

/** Takes back the newest prompt, merge or compaction on the live path. */
export function planUndo(context: TimelineContext, prompts: readonly Point[], options: RewindOptions): Promise<Plan> {
  let answered = false;
  for (const node of context.session.path().toReversed()) {
    const point = node.kind === "prompt" ? prompts.findLast(({ id }) => id === node.id) : mergePoint(context, node);
    if (point) return planRewind(context, point, options, "undo");
    // A compaction in the middle of a turn is part of that turn.
    if (node.kind === "compaction" && !answered) {
      const position = context.ledger.records.length;
      const target = {
        kind: "move",
        id: node.id,
        title: t("compaction", "压缩"),
        head: node.parent,
        position,
      } as const;
      return planRewind(context, target, { restore: "conversation" }, "undo");
    }
    answered ||= node.kind === "reply";
  }
  throw new UserError(t("There is nothing to undo.", "没有可撤销的内容。"));
}

/** The newest move of this session that has not been taken back. */
function redoable({ ledger, session }: TimelineContext): FileRecord<"move"> | undefined {
  const redone = new Set(ledger.moves.map((move) => move.redoes));
  return ledger.moves.findLast(
    ({ id, kind, code }) =>
      (kind === "rewind" || kind === "undo" || (kind === "return" && code)) &&
      !redone.has(id) &&
      (ledger.positionOf(id) ?? 0) >= session.inheritedFileRecords,
  );
}

export async function planRedo(context: TimelineContext, options: RewindOptions): Promise<Plan> {
  const { ledger } = context;
  const move = redoable(context);
  if (!move) {
    throw new UserError(
      t("There is nothing to redo.", "没有可重做的内容。"),
      t("Redo takes back a rewind or an undo.", "重做用于取消一次回退或撤销。"),
    );
  }
  const { id, title } = move;
  if (move.head) {
    const target = { kind: "move", id, title, head: move.head.before, position: ledger.positionOf(id) ?? 0 } as const;
    const plan = await planRewind(
      context,
      target,
      { ...options, restore: move.code ? "both" : "conversation" },
      "redo",
    );
    return { ...plan, basis: { ...plan.basis, redoes: id } };
  }
  // The move left the conversation alone, so the work that has been done since stays too.
  const chains: Chains = new Map();
  for (const change of await ledger.changesOf(move)) addToChain(chains, { ...change, by: id, doubt: undefined });
  // What a return took away was another branch's, and putting it back does not make it this session's.
  const to = move.kind === "return" ? ledger.records.length : undefined;
  return {
    kind: "redo",
    title,
    head: undefined,
    draft: undefined,
    ...(await finishFiles(context, await revertChains(context, chains), options.paths)),
    basis: { stamp: stampOf(context), code: true, to, leftBehind: [], midReply: false, redoes: id },
  };
}

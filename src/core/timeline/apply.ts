import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import type { Applied, FileChange } from "../snapshot/types.ts";
import { differs, foldersAbove, isFileChange, packChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { moveNote } from "./notes.ts";
import { MERGE_NOTE, MID_REPLY_NOTE } from "./points.ts";
import type { MoveResult, Plan, PlannedFile, Resolution, Selection } from "./types.ts";

type Outcome = Pick<Applied, "written" | "skipped">;

/** Changes whenever the session does something that makes a plan out of date. */
export function stampOf({ session, ledger }: TimelineContext): string {
  return `${session.head}:${ledger.moves.length}`;
}

function resolutionOf({ path, conflict }: PlannedFile, { conflicts = "keep" }: Selection): Resolution {
  const wanted = typeof conflicts === "string" ? conflicts : (conflicts.get(path) ?? "keep");
  return conflict?.choices.includes(wanted) ? wanted : "keep";
}

/** The writes that a selection from a plan comes to, and the conflicts that it leaves. */
function selectChanges(plan: Plan, selection: Selection): Pick<MoveResult, "conflicts"> & { changes: FileChange[] } {
  const ticked = selection.paths && new Set(selection.paths);
  const changes: FileChange[] = [];
  const conflicts: MoveResult["conflicts"] = [];
  for (const file of plan.files) {
    const { path, now, target, conflict } = file;
    if (file.implied || (ticked && !ticked.has(path))) continue;
    const resolution = conflict ? resolutionOf(file, selection) : "overwrite";
    if (resolution !== "overwrite") conflicts.push({ path, markers: resolution === "markers" });
    const after = resolution === "markers" ? conflict?.markers : target;
    if (resolution !== "keep" && after) changes.push({ path, before: now, after });
  }
  const above = foldersAbove(changes.map(({ path }) => path));
  for (const { path, now, target, implied } of plan.files) {
    if (implied && above.has(path)) changes.push({ path, before: now, after: target });
  }
  return { changes: changes.filter(differs), conflicts };
}

/** What a move did, or with a plan's own changes, what it would do. */
function resultOf(
  plan: Pick<Plan, "kind" | "title" | "head" | "draft" | "warnings">,
  { written, skipped }: Outcome,
  conflicts: MoveResult["conflicts"],
): MoveResult {
  const above = foldersAbove(written.map(({ path }) => path));
  const shown = written.filter((change) => isFileChange(change) || !above.has(change.path));
  const unwritten = new Set(skipped.map(({ path }) => path));
  const overtaken = skipped.filter(({ reason }) => reason === "changed").map(({ path }) => ({ path, markers: false }));
  return {
    kind: plan.kind,
    title: plan.title,
    written: shown.filter(({ after }) => after.kind !== "absent").map(({ path }) => path),
    deleted: shown.filter(({ after }) => after.kind === "absent").map(({ path }) => path),
    conflicts: [...conflicts.filter(({ path }) => !unwritten.has(path)), ...overtaken],
    failed: skipped.filter(({ reason }) => reason === "failed").map(({ path, message }) => ({ path, message })),
    conversation: plan.head !== undefined,
    draft: plan.draft,
    warnings: plan.warnings,
  };
}

/** The result that `applyPlan` would give if nothing changed in between. */
export function previewPlan(plan: Plan, selection: Selection): MoveResult {
  const { changes, conflicts } = selectChanges(plan, selection);
  return resultOf(plan, { written: changes, skipped: [] }, conflicts);
}

function requireCurrent(context: TimelineContext, plan: Plan): void {
  context.requireIdle();
  if (plan.basis.stamp === stampOf(context)) return;
  throw new UserError(
    t(
      "The session has moved on since this preview, so nothing was changed.",
      "预览之后会话已有变化，因此未作任何改动。",
    ),
    t("Try again.", "请重试。"),
  );
}

/** The part of a branch's changes that the receiver now has. The next merge starts from there. */
async function mergeRecord(
  context: TimelineContext,
  { basis: { merge }, files }: Plan,
  written: readonly FileChange[],
): Promise<FileRecord<"move">["merge"]> {
  if (!merge) return undefined;
  const missing = new Set(files.map(({ path }) => path));
  for (const { path } of written) missing.delete(path);
  const taken = merge.incoming.filter(({ path }) => !missing.has(path));
  const root = missing.size === 0 ? merge.root : undefined;
  return { session: merge.session, taken: await packChanges(context.store, taken), root };
}

export async function applyPlan(context: TimelineContext, plan: Plan, selection: Selection): Promise<MoveResult> {
  const { session, ledger, tracker, options } = context;
  session.requireWritable();
  requireCurrent(context, plan);
  const refusal = await options.hooks?.beforeMove(plan);
  if (refusal !== undefined) throw new UserError(refusal);
  const { changes, conflicts } = selectChanges(plan, selection);
  const result = await tracker.exclusive(async () => {
    const { kind, title, head, basis } = plan;
    const id = ledger.newId();
    const move: FileRecord<"move"> = {
      type: "move",
      id,
      at: Date.now(),
      kind,
      title,
      head: head && { before: session.head, after: head.to },
      code: basis.code,
      changes: [],
      to: basis.to === undefined ? undefined : (ledger.idAt(basis.to) ?? id),
      redoes: basis.redoes,
      merge: await mergeRecord(context, plan, changes),
    };
    requireCurrent(context, plan);
    let applied: Applied | undefined;
    if (changes.length > 0) {
      session.append({ type: "moving", move });
      applied = await tracker.apply(changes, id);
      if (applied.skipped.length > 0) move.merge = await mergeRecord(context, plan, applied.written);
    }
    const outcome = resultOf(plan, applied ?? { written: [], skipped: [] }, conflicts);
    await logMove(context, move, applied, moveNote(plan, outcome), basis.midReply).catch((error: unknown) => {
      throw applied && ledger.endsInMove ? notLogged(error) : error;
    });
    return outcome;
  });
  await options.hooks?.moved(result);
  return result;
}

function notLogged(cause: unknown): UserError {
  return new UserError(
    describeError(cause),
    t(
      "The files have been written. The conversation follows as soon as the session can be saved.",
      "文件已写入。会话一旦可以保存，对话也会随之更新。",
    ),
  );
}

async function logMove(
  context: TimelineContext,
  move: FileRecord<"move">,
  applied: Applied | undefined,
  note: string | undefined,
  midReply = false,
): Promise<void> {
  const { session, store, tracker } = context;
  const changes = await packChanges(store, applied?.written ?? []);
  const source = move.merge ? MERGE_NOTE + move.id : midReply ? MID_REPLY_NOTE : "rewind";
  const head = move.head ? move.head.after : session.head;
  // In one append, since undo finds a merge by its note.
  const notes = note ? [session.newNode({ kind: "note", source, body: { text: note } }, head)] : [];
  session.append({ ...move, at: Date.now(), changes }, ...notes);
  context.announce(move.id, changes);
  if (!applied) return;
  session.sync();
  await tracker.forget(applied.id);
}

/** Logs the move that a dead process began, once the journal has finished it. */
export async function mendMove(context: TimelineContext, outcomes: readonly Applied[]): Promise<void> {
  const { ledger, session, tracker } = context;
  const last = ledger.records.slice(session.inheritedFileRecords).findLast((record) => record.type === "moving");
  for (const applied of outcomes) {
    if (ledger.positionOf(applied.note) !== undefined) await tracker.forget(applied.id);
    if (last?.move.id !== applied.note || ledger.positionOf(applied.note) !== undefined) continue;
    const { kind, title, head, merge } = last.move;
    const plan = { kind, title, head: head && { to: head.after }, draft: undefined, warnings: [], files: [] };
    const summary = "The user merged another branch's changes into this folder.";
    const basis = {
      stamp: "",
      code: true,
      to: undefined,
      leftBehind: applied.skipped.map(({ path }) => path),
      midReply: false,
      merge: merge && { session: merge.session, root: undefined, incoming: [], summary },
    };
    await logMove(context, last.move, applied, moveNote({ ...plan, basis }, resultOf(plan, applied, [])));
  }
}

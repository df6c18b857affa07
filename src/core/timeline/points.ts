import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import type { NodeId, SessionNode } from "../session/nodes.ts";
import { countFiles, hasChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import type { MarkPoint, Point, PromptPoint, StepPoint } from "./types.ts";

/** The source of the note that follows a rewind into the middle of a reply's tool calls. */
export const MID_REPLY_NOTE = "rewind-step";
/** The source of a merge's note is this, followed by the id of its move. */
export const MERGE_NOTE = "merge:";

/** The prompts, bookmarks and merges on the path that ends at `head`, oldest first: all, or from a live prompt on. */
export function pointsOn(
  context: TimelineContext,
  head: NodeId | null,
  from?: PromptPoint,
): (PromptPoint | MarkPoint)[] {
  const { session, ledger } = context;
  const atNode = new Map<NodeId | null, FileRecord<"step" | "bookmark">[]>();
  for (const record of ledger.records.slice(from?.position)) {
    if (record.type !== "step" && (record.type !== "bookmark" || record.label === undefined)) continue;
    atNode.getOrInsert(record.node, []).push(record);
  }
  const points: (PromptPoint | MarkPoint)[] = [];
  let prompt: PromptPoint | undefined;
  const addRecordsAt = (id: NodeId | null, next: SessionNode | undefined): void => {
    const cut = next?.kind === "note" && next.source === MID_REPLY_NOTE;
    for (const record of atNode.get(id) ?? []) {
      if (record.type === "bookmark") points.push(bookmarkPoint(context, record));
      else if (!cut && (!record.background || hasChanges(ledger.changeSetOf(record)))) {
        prompt?.steps.push(stepPoint(context, record));
      }
    }
  };
  const { live } = session;
  const path = from ? live.slice(live.findLastIndex(({ id }) => id === from.id)) : session.path(head);
  if (!from) addRecordsAt(null, undefined);
  for (const [index, node] of path.entries()) {
    if (node.kind === "prompt") {
      prompt = promptPoint(context, node, prompt ? prompt.number + 1 : (from?.number ?? 1));
      points.push(prompt);
    }
    const merge = mergePoint(context, node);
    if (merge) points.push(merge);
    addRecordsAt(node.id, path[index + 1]);
  }
  return points;
}

function promptPoint({ ledger }: TimelineContext, node: SessionNode<"prompt">, number: number): PromptPoint {
  const { id, title, at, parent } = node;
  const failure = ledger.snapshotOf(id)?.error;
  const position = ledger.positionOf(id) ?? positionByTime(ledger.records.all, at);
  return { kind: "prompt", id, title, at, head: parent, position, number, steps: [], failure };
}

/** The live path's points from its newest `prompts` prompts on, or undefined if it has no more prompts than that. */
export function newestPoints(context: TimelineContext, prompts: number): (PromptPoint | MarkPoint)[] | undefined {
  const { live, head } = context.session;
  const start = live.startOfNewest(prompts);
  const first = start === undefined ? undefined : live.at(start);
  if (first?.kind !== "prompt") return undefined;
  return pointsOn(context, head, promptPoint(context, first, live.prompts - prompts + 1));
}

/** A prompt of the live path, without its steps, which is cheaper than listing every point. */
export function promptPointOf(context: TimelineContext, id: NodeId): PromptPoint | undefined {
  const { live } = context.session;
  const place = live.findLastIndex((node) => node.id === id);
  const [node, ...after] = place < 0 ? [] : live.slice(place);
  if (node?.kind !== "prompt") return undefined;
  return promptPoint(context, node, live.prompts - after.filter(({ kind }) => kind === "prompt").length);
}

/** For a prompt that has no checkpoint record, such as an imported one that changed no files. */
function positionByTime(records: readonly FileRecord[], at: number): number {
  const position = records.findIndex((record) => "id" in record && record.at >= at);
  return position < 0 ? records.length : position;
}

function stepPoint({ session, ledger }: TimelineContext, record: FileRecord<"step">): StepPoint {
  const { id, tool, title, at } = record;
  const node = session.node(record.node);
  const end = ledger.endOf(id);
  const position = ledger.positionOf(id) ?? 0;
  // Before a reply's first call, the reply itself goes too. A `!command` goes with its prompt.
  const opensReply = !record.background && (node?.kind === "reply" || (node?.kind === "prompt" && node.shell));
  const running = !end && position >= session.inheritedFileRecords;
  return {
    kind: "step",
    id,
    tool,
    title,
    at,
    head: opensReply ? node.parent : record.node,
    position,
    files: end?.changes ? countFiles(end.changes) : 0,
    running,
    unrecorded: !running && !end?.changes,
    doubt: ledger.doubtOf(record),
  };
}

function bookmarkPoint({ ledger }: TimelineContext, { id, label = "", at, node }: FileRecord<"bookmark">): MarkPoint {
  return { kind: "bookmark", id, title: label, at, head: node, position: ledger.positionOf(id) ?? 0 };
}

export function mergePoint({ ledger }: TimelineContext, node: SessionNode): MarkPoint | undefined {
  if (node.kind !== "note" || !node.source.startsWith(MERGE_NOTE)) return undefined;
  const position = ledger.positionOf(node.source.slice(MERGE_NOTE.length));
  const move = position === undefined ? undefined : ledger.records.at(position);
  if (position === undefined || move?.type !== "move") return undefined;
  return { kind: "merge", id: move.id, title: move.title, at: move.at, head: node.parent, position };
}

/** Whether a path is worth coming back to for this node's sake, unlike a note that a rewind left. */
function isWork(context: TimelineContext, node: SessionNode): boolean {
  return ["prompt", "reply", "result", "compaction"].includes(node.kind) || mergePoint(context, node) !== undefined;
}

/** The ends of the paths that this session has left, newest first. */
export function abandonedTips(context: TimelineContext): MarkPoint[] {
  const { session, ledger } = context;
  const leavings = ledger.moves.filter(
    (move) => move.head && (ledger.positionOf(move.id) ?? 0) >= session.inheritedFileRecords,
  );
  if (leavings.length === 0) return [];
  const parentOf = (node: SessionNode): SessionNode | undefined => session.node(node.parent);
  const nearest = (from: SessionNode | undefined, test: (node: SessionNode) => boolean): SessionNode | undefined => {
    let node = from;
    while (node && !test(node)) node = parentOf(node);
    return node;
  };
  // A later leaving of the same end replaces an earlier one.
  const ends = new Map<SessionNode, FileRecord<"move">>();
  for (const move of leavings) {
    const end = nearest(session.node(move.head?.before ?? null), (node) => isWork(context, node));
    if (end) ends.set(end, move);
  }
  const passed = new Set(session.path());
  for (const end of ends.keys()) {
    for (let node = parentOf(end); node && !passed.has(node); node = parentOf(node)) passed.add(node);
  }
  const tips = [...ends].flatMap(([end, { id, at, head }]): MarkPoint[] => {
    if (passed.has(end)) return [];
    const prompt = nearest(end, (node) => node.kind === "prompt");
    const title = prompt?.kind === "prompt" ? prompt.title : "";
    return [{ kind: "tip", id, title, at, head: head?.before ?? null, position: ledger.positionOf(id) ?? 0 }];
  });
  return tips.sort((a, b) => b.position - a.position);
}

function withSteps(points: readonly Point[]): Point[] {
  return points.flatMap((point): Point[] => (point.kind === "prompt" ? [point, ...point.steps] : [point]));
}

/** The point that `ref` names: an id or its start, a prompt's number, or a bookmark's label. */
export function findPoint(context: TimelineContext, ref: string): Point | undefined {
  const { session, ledger } = context;
  const live = withSteps(pointsOn(context, session.head));
  const named = live.findLast(
    (point) =>
      point.id === ref ||
      (point.kind === "prompt" && String(point.number) === ref) ||
      (point.kind === "bookmark" && point.title === ref),
  );
  if (named) return named;
  const tips = abandonedTips(context);
  const all = [...tips, ...tips.flatMap((tip) => withSteps(pointsOn(context, tip.head))), ...live];
  const bookmark = ledger.records.findLast((record) => record.type === "bookmark" && record.label === ref);
  if (bookmark?.type === "bookmark") return bookmarkPoint(context, bookmark);
  const matches = new Map(all.filter(({ id }) => ref.length >= 4 && id.startsWith(ref)).map((p) => [p.id, p]));
  if (matches.size <= 1) return [...matches.values()][0];
  throw new UserError(
    t(`${ref} is the start of several checkpoints' ids.`, `有多个检查点的 ID 以 ${ref} 开头。`),
    t("Give more of the id.", "请给出更完整的 ID。"),
  );
}

export function unknownPoint(ref: string): UserError {
  return new UserError(
    t(`No checkpoint found: ${ref}`, `未找到检查点：${ref}`),
    t("`timeloom checkpoints --steps` lists them.", "可用 `timeloom checkpoints --steps` 列出所有检查点。"),
  );
}

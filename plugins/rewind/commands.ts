import {
  type CommandOutput,
  confirmMove,
  diffSide,
  formatAge,
  type HistoryEntry,
  moveProblems,
  moveSummary,
  type Plan,
  type Point,
  pointName,
  type Scope,
  t,
  UsageError,
  UserError,
} from "timeloom/plugin";
import { chooseAction, openMenu, planned } from "./menu.ts";
import { diffContent } from "./rows.ts";

/** Without a screen, how it went is the command's output. */
async function move(scope: Scope, plan: (signal?: AbortSignal) => Promise<Plan>): Promise<CommandOutput> {
  const result = await confirmMove(scope, await planned(scope, plan), { quiet: !scope.ui });
  return result && !scope.ui ? [moveSummary(result), ...moveProblems(result)].join("\n") : undefined;
}

export async function rewind(args: string, scope: Scope): Promise<CommandOutput> {
  const { ui, timeline } = scope;
  const point = args.trim() ? timeline.point(args.trim()) : undefined;
  if (!ui) {
    if (point) return move(scope, () => timeline.planRewind(point));
    return timeline.points().map((each) => `${each.id}  ${pointName(each)}`);
  }
  await (point ? chooseAction(point, scope) : openMenu(scope, ui));
  return undefined;
}

export function undo(_: string, scope: Scope): Promise<CommandOutput> {
  return move(scope, (signal) => scope.timeline.planUndo({ signal }));
}

export function redo(_: string, scope: Scope): Promise<CommandOutput> {
  return move(scope, (signal) => scope.timeline.planRedo({ signal }));
}

export async function bookmark(args: string, scope: Scope): Promise<CommandOutput> {
  const { ui, timeline } = scope;
  const label = (args.trim() || (await ui?.input({ title: t("Name the bookmark", "书签名称") })))?.trim();
  if (!label && ui) return undefined;
  if (!label || /^\d+$/.test(label)) {
    throw new UsageError(
      t(
        "A bookmark needs a label, and a number alone names a prompt.",
        "书签需要一个名称，且不能是纯数字（数字用于指代提示词）。",
      ),
      t("For example: /checkpoint tests pass", "例如：/checkpoint 测试通过"),
    );
  }
  const take = (signal?: AbortSignal): Promise<Point> => timeline.bookmark(label, signal);
  const slow = ui && timeline.status.phase !== "ready";
  const { title } = await (slow ? ui.progress(t("Taking a snapshot", "正在创建快照"), take) : take());
  return t(
    `Bookmarked “${title}”. /rewind ${title} comes back here.`,
    `已添加书签“${title}”。可用 /rewind ${title} 回到这里。`,
  );
}

/** With no argument, everything since the session's first prompt. A label with spaces goes in quotes beside another. */
export async function diff(args: string, scope: Scope): Promise<CommandOutput> {
  const { timeline } = scope;
  const text = args.trim();
  const words = text && timeline.find(text) ? [text] : (text.match(/"[^"]*"|\S+/g) ?? []);
  if (words.length > 2) {
    throw new UsageError(t("/diff takes at most two points.", "/diff 最多接受两个位置。"), "/diff [from] [to]");
  }
  const [from = timeline.points()[0], to] = words.map((word) => diffSide(scope, word.replace(/^"(.*)"$/, "$1")));
  if (!from) return t("There are no checkpoints yet.", "还没有检查点。");
  return diffContent(scope, await timeline.diff(from, to));
}

async function pickFile(scope: Scope): Promise<string | undefined> {
  const { ui, timeline } = scope;
  if (!ui) throw new UsageError(t("/history needs a file.", "/history 需要指定文件。"), "/history <file>");
  const changes = await Promise.all(timeline.points().map((point) => timeline.changes(point)));
  const files = changes.flat().filter(({ before, after }) => before.kind !== "folder" && after.kind !== "folder");
  const paths = [...new Set(files.reverse().map(({ path }) => path))];
  if (paths.length === 0) throw new UserError(t("This session has not changed any file.", "本会话还没有改动过文件。"));
  const choices = paths.map((path) => ({ value: path, label: path }));
  return ui.select({ title: t("History of which file?", "查看哪个文件的历史？"), choices, filter: true });
}

export async function history(args: string, scope: Scope): Promise<CommandOutput> {
  const file = args.trim().replace(/^@/, "") || (await pickFile(scope));
  if (!file) return undefined;
  const entries = (await scope.timeline.history(scope.resolve(file))).reverse();
  if (entries.length === 0) return t(`No prompt of this session changed ${file}.`, `本会话没有提示词改动过 ${file}。`);
  const labelOf = ({ prompt, point }: HistoryEntry): string =>
    prompt && point.kind === "step" ? `${pointName(prompt)} · ${point.tool}` : pointName(point);
  if (!scope.ui) return entries.map((entry) => `${entry.point.id}  ${labelOf(entry)}`);
  const entry = await scope.ui.select({
    title: t(`History of ${file}`, `${file} 的历史`),
    body: [t("Enter restores this file alone, to just before the change.", "按 Enter 仅将此文件恢复到该改动之前。")],
    choices: entries.map((value) => ({ value, label: labelOf(value), detail: formatAge(value.point.at) })),
    preview: ({ change }) => diffContent(scope, [change]),
  });
  if (!entry) return undefined;
  return move(scope, () => scope.timeline.planRewind(entry.point, { restore: "code", paths: [entry.change.path] }));
}

import { type Point, type RichLine, type Row, type RowAction, type Scope, t, type View } from "timeloom/plugin";
import { chooseAction } from "./menu.ts";
import { EARLIER, type PathItem, pathRows, previewItem } from "./path-rows.ts";
import { diffContent } from "./rows.ts";

/** A point, or lines that explain what checkpoints leave out. */
type Item = PathItem | readonly RichLine[];

function isPoint(item: Item): item is Point {
  return typeof item === "object" && "kind" in item;
}

function limitRows({ timeline }: Scope): Row<Item>[] {
  const { phase, mode, error = "", uncaptured, uncapturedCount } = timeline.status;
  const row = (text: string, tone: "muted" | "warning" | "error", lines: RichLine[]): Row<Item> => ({
    id: "limits",
    value: lines,
    label: [{ text, tone }],
  });
  if (phase === "failed") return [row(t("Checkpoints failed", "检查点失败"), "error", [error])];
  if (mode === "edited") {
    const why = t(
      "This is a home folder or a very large one. What Edit and Write change can be rewound; what commands change cannot.",
      "这是主目录或非常大的文件夹。Edit 和 Write 的改动可以回退，命令的改动则不能。",
    );
    return [row(t("Only edited files are tracked", "仅记录编辑过的文件"), "warning", [why])];
  }
  if (uncapturedCount === 0) return [];
  const reasons = {
    ignored: t("ignored", "已忽略"),
    large: t("too large", "过大"),
    unreadable: t("unreadable", "不可读"),
    special: t("not a file", "特殊文件"),
  };
  const lines = [
    t(
      "Checkpoints leave these out. A rewind never writes or deletes them.",
      "检查点不包含这些内容，回退也不会写入或删除它们。",
    ),
    "",
    ...uncaptured.map(({ path, reason }): RichLine => [path, { text: `  ${reasons[reason]}`, tone: "muted" }]),
  ];
  const children = uncaptured.map(({ path, reason }) => ({
    id: `limits ${path}`,
    value: lines,
    label: path,
    detail: reasons[reason],
  }));
  return [{ ...row(t(`Not captured: ${uncapturedCount}`, `未记录：${uncapturedCount} 项`), "muted", lines), children }];
}

function onPoint(
  action: Omit<RowAction<Item>, "run">,
  run: (point: Point, scope: Scope) => Promise<unknown>,
): RowAction<Item> {
  return {
    ...action,
    when: isPoint,
    async run(item, scope): Promise<void> {
      if (isPoint(item)) await run(item, scope);
    },
  };
}

async function branchAt(point: Point, scope: Scope, flags: string): Promise<void> {
  const output = await scope.command("branch", `--at ${point.id} ${flags}`.trim());
  if (typeof output === "string") scope.notify(output);
}

export const checkpointsPanel: View<Item> = {
  id: "checkpoints",
  title: { en: "Checkpoints", zh: "检查点" },
  side: "right",
  empty: { en: "One is taken before each prompt.", zh: "每条提示词之前都会自动创建。" },
  rows(scope): Row<Item>[] {
    return [...pathRows(scope, { narrow: true }), ...limitRows(scope)];
  },
  preview: (item, scope) => (item === EARLIER || isPoint(item) ? previewItem(item, scope) : item),
  actions: [
    onPoint({ id: "rewind", title: { en: "rewind", zh: "回退" }, keys: "enter", leaves: true }, chooseAction),
    onPoint({ id: "diff", title: { en: "diff with now", zh: "与当前比较" }, keys: "d" }, async (point, scope) =>
      scope.ui?.show(point.title, await diffContent(scope, await scope.timeline.diff(point))),
    ),
    onPoint(
      { id: "split", title: { en: "fork in a split", zh: "分屏创建分支" }, keys: "f", leaves: true },
      (point, scope) => branchAt(point, scope, "--split"),
    ),
    onPoint(
      { id: "branch", title: { en: "branch here", zh: "就地创建分支" }, keys: "b", leaves: true },
      (point, scope) => branchAt(point, scope, ""),
    ),
  ],
};

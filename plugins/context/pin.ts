import { contextOf, oneLine, pinnedTurns, type Scope, setPinned, t, UsageError, UserError } from "timeloom/plugin";

export async function pinCommand(args: string, scope: Scope): Promise<string | undefined> {
  const path = scope.session.path();
  const pins = pinnedTurns(scope);
  const seen = new Set(contextOf(path).items.map(({ node }) => node.id));
  const turns = path
    .filter((node) => node.kind === "prompt")
    .map(({ id, title }, index) => ({ id, title, number: index + 1, pinned: pins.includes(id) }));
  const open = turns.filter(({ id, pinned }) => pinned || seen.has(id));
  if (open.length === 0) throw new UserError(t("There is no turn to pin.", "没有可固定的轮次。"));

  const wanted = args.trim() || (scope.ui ? undefined : "last");
  const turn = wanted
    ? turns[wanted === "last" ? turns.length - 1 : Number(wanted) - 1]
    : await scope.ui?.select({
        title: t("Pin or unpin a turn", "固定或取消固定某一轮"),
        filter: true,
        choices: open.toReversed().map((value) => ({
          value,
          label: `${value.number} ${value.title}`,
          detail: value.pinned ? t("pinned", "已固定") : "",
        })),
      });
  if (!turn && !wanted) return undefined;
  if (!turn) {
    throw new UsageError(
      t(`There is no turn "${wanted}".`, `没有第“${wanted}”轮。`),
      t(`Give a number from 1 to ${turns.length}, or "last".`, `请输入 1 到 ${turns.length} 之间的数字，或 "last"。`),
    );
  }
  if (!open.includes(turn)) {
    throw new UserError(
      t(`Turn ${turn.number} is already compacted.`, `第 ${turn.number} 轮已被压缩。`),
      t("Use /undo first, or add what matters with /summary edit.", "请先 /undo，或用 /summary edit 补上重要内容。"),
    );
  }
  setPinned(scope, turn.id, !turn.pinned);
  const title = oneLine(turn.title, 50);
  return turn.pinned
    ? t(`Unpinned turn ${turn.number}: ${title}`, `已取消固定第 ${turn.number} 轮：${title}`)
    : t(`Pinned turn ${turn.number}: ${title}`, `已固定第 ${turn.number} 轮：${title}`);
}

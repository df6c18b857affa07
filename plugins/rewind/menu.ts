import {
  type Choice,
  confirmMove,
  formatTokens,
  type Plan,
  type Point,
  pointName,
  type Restore,
  refillDraft,
  type Scope,
  type SessionUi,
  t,
} from "timeloom/plugin";
import { EARLIER, type PathItem, pathRows, previewItem } from "./path-rows.ts";

/** A point, or the id of the session that `/clear` left. */
type Item = PathItem | string;
type Action = Restore | "exact" | "from" | "upto" | "cancel";

/** Planning usually takes a moment. It shows a spinner only if it may have to wait for the first snapshot. */
export function planned(scope: Scope, plan: (signal?: AbortSignal) => Promise<Plan>): Promise<Plan> {
  const slow = scope.timeline.status.phase !== "ready";
  return slow && scope.ui ? scope.ui.progress(t("Looking at the files", "正在检查文件"), plan) : plan();
}

function actionChoices(point: Point): Choice<Action>[] {
  const summaries: Choice<Action>[] = [
    { value: "from", label: t("Summarize from here", "从这里开始总结") },
    { value: "upto", label: t("Summarize up to here", "总结到这里为止") },
  ];
  return [
    { value: "both", label: t("Restore code and conversation", "恢复代码和对话") },
    { value: "conversation", label: t("Restore conversation", "仅恢复对话") },
    { value: "code", label: t("Restore code", "仅恢复代码") },
    ...(point.kind === "prompt" ? summaries : []),
    {
      value: "exact",
      label: t("Restore the exact snapshot, hand edits included", "恢复完整快照（手动修改也一并回退）"),
    },
    { value: "cancel", label: t("Never mind", "取消") },
  ];
}

async function summarize(scope: Scope, ui: SessionUi, point: Point, side: "from" | "upto"): Promise<boolean> {
  const focus = await ui.input({
    title: t("What should the summary focus on? (optional)", "总结的重点是什么？（可留空）"),
  });
  if (focus === undefined) return false;
  const range = side === "from" ? { from: point.id } : { upTo: point.id };
  const { tokensBefore, tokensAfter } = await ui.progress(t("Summarizing", "正在总结"), (signal) =>
    scope.compact({ ...range, strategy: "summary", focus: focus.trim() || undefined, signal }),
  );
  const prompt = scope.session.node(point.id);
  if (side === "from" && prompt?.kind === "prompt") refillDraft(scope, prompt.body.text);
  const change = `${formatTokens(tokensBefore)} → ${formatTokens(tokensAfter)}`;
  scope.notify(t(`Summarized: ${change} tokens. /undo takes it back.`, `已总结：${change} token。可用 /undo 撤销。`));
  return true;
}

/** Asks what to do with a point, and does it. Gives false if the user backs out. */
export async function chooseAction(point: Point, scope: Scope): Promise<boolean> {
  const { ui, timeline } = scope;
  const name = pointName(point);
  const before = point.kind !== "bookmark" && point.kind !== "tip";
  const title = before ? t(`Go back to before: ${name}`, `回到此项之前：${name}`) : t(`Go to ${name}`, `前往${name}`);
  for (;;) {
    const action = await ui?.select({ title, choices: actionChoices(point) });
    if (!ui || !action || action === "cancel") return false;
    if (action === "from" || action === "upto") {
      if (await summarize(scope, ui, point, action)) return true;
      continue;
    }
    const options = action === "exact" ? { exact: true } : { restore: action };
    const plan = await planned(scope, (signal) => timeline.planRewind(point, { ...options, signal }));
    if (await confirmMove(scope, plan, { alwaysAsk: action !== "conversation" })) return true;
  }
}

async function pickItem(ui: SessionUi, last: Point | undefined): Promise<Point | string | undefined> {
  let picked: Point | string | undefined;
  await ui.browse<Item>({
    id: "rewind",
    title: { en: "Rewind", zh: "回退" },
    empty: { en: "Nothing to rewind to yet.", zh: "还没有可回退的位置。" },
    rows(scope) {
      const { previous } = scope.session.meta;
      const label = t(`/resume ${previous} (previous session)`, `/resume ${previous}（上一个会话）`);
      const points = pathRows(scope, { current: last });
      return previous ? [{ id: previous, value: previous, label }, ...points] : points;
    },
    preview: (item, scope) =>
      typeof item === "string"
        ? [t("Goes back to the conversation that /clear left.", "回到 /clear 之前的对话。")]
        : previewItem(item, scope),
    actions: [
      {
        id: "choose",
        title: { en: "choose", zh: "选择" },
        keys: "enter",
        leaves: true,
        when: (item) => item !== EARLIER,
        run(item) {
          if (item !== EARLIER) picked = item;
        },
      },
    ],
  });
  return picked;
}

export async function openMenu(scope: Scope, ui: SessionUi): Promise<void> {
  for (let item = await pickItem(ui, undefined); item; item = await pickItem(ui, item)) {
    if (typeof item === "string") return ui.open(await scope.sessions.open(item));
    if (await chooseAction(item, scope)) return;
  }
}

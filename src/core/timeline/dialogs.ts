import { UserError } from "../errors.ts";
import { plural, t } from "../i18n.ts";
import type { Scope } from "../plugins/scope.ts";
import type { Choice, Content, RichLine, SessionUi } from "../plugins/ui-api.ts";
import type { Entry } from "../snapshot/types.ts";
import { causeText, doubtText, moveProblems, moveSummary } from "./describe.ts";
import type { MoveResult, Plan, PlannedFile, Resolution, Selection } from "./types.ts";

// The questions that stand between a plan and its move. They use only what any plugin could.

const MAX_NOTIFIED_PROBLEMS = 8;

export interface ConfirmOptions {
  /** Ask even if no file would change, so that a run of Enter keys means the same every time. */
  alwaysAsk?: boolean;
  /** Leave it to the caller to tell the user how it went. */
  quiet?: boolean;
}

/** With "agent", the file gets markers and the agent is asked to resolve them. */
type Answer = Resolution | "agent";

function titleOf({ kind, title }: Plan): string {
  if (kind === "merge") return t(`Merge “${title}”`, `合并“${title}”`);
  if (kind === "undo") return t(`Undo “${title}”`, `撤销“${title}”`);
  if (kind === "redo") return t(`Redo “${title}”`, `重做“${title}”`);
  return kind === "return"
    ? t("Bring this branch's files back", "取回该分支的文件")
    : t(`Restore checkpoint “${title}”`, `恢复检查点“${title}”`);
}

function fileChoice(file: PlannedFile): Choice<PlannedFile> {
  const { path, now, target, conflict, merged, doubt } = file;
  const action = conflict
    ? ({ text: t("conflict ", "冲突 "), tone: "warning" } as const)
    : target.kind === "absent"
      ? ({ text: t("delete   ", "删除 "), tone: "removed" } as const)
      : now.kind === "absent"
        ? ({ text: t("create   ", "创建 "), tone: "added" } as const)
        : ({ text: t("write    ", "写入 "), tone: "accent" } as const);
  const remark = doubt ? doubtText(doubt) : merged ? t("keeps other edits", "保留其他修改") : "";
  const next =
    conflict && (conflict.choices.length > 1 ? t("you decide next", "下一步再决定") : causeText(conflict.cause));
  const folder = (target.kind === "absent" ? now : target).kind === "folder";
  return { value: file, label: [action, folder ? `${path}/` : path], detail: next ?? remark };
}

async function diffTo(scope: Scope, { path, now }: PlannedFile, after: Entry | undefined): Promise<Content> {
  const diff = after ? await scope.timeline.unifiedDiff([{ path, before: now, after }]) : "";
  return diff ? { diff } : [[{ text: t("No lines change.", "没有内容变化。"), tone: "muted" }]];
}

function warningLines({ warnings }: Plan): RichLine[] {
  return warnings.map((text) => [{ text: `! ${text}`, tone: "warning" }]);
}

async function chooseFiles(scope: Scope, ui: SessionUi, plan: Plan): Promise<PlannedFile[] | undefined> {
  const files = plan.files.filter(({ implied }) => !implied);
  if (files.length === 0) {
    const confirmed = await ui.select({
      title: titleOf(plan),
      body: [t("No files will change.", "没有文件会被改动。"), ...warningLines(plan)],
      choices: [
        { value: true, label: t("Go ahead", "继续") },
        { value: false, label: t("Never mind", "取消") },
      ],
    });
    return confirmed ? [] : undefined;
  }
  const lead = t("Enter applies the ticked files. Space unticks one.", "按 Enter 应用勾选的文件，按空格取消勾选。");
  return ui.selectMany({
    title: titleOf(plan),
    body: [lead, ...warningLines(plan)],
    choices: files.map(fileChoice),
    ticked: true,
    preview: (file) => diffTo(scope, file, file.target),
  });
}

function answerChoices(plan: Plan, possible: readonly Resolution[]): Choice<Answer>[] {
  const labels: Record<Resolution, string> = {
    keep: t("Keep it as it is", "保持原样"),
    overwrite:
      plan.kind === "merge"
        ? t("Overwrite it with the branch's version", "用分支的版本覆盖")
        : t("Overwrite it with the checkpoint's version", "用检查点的版本覆盖"),
    markers: t("Write conflict markers", "写入冲突标记"),
  };
  const agent = { value: "agent", label: t("Have the agent resolve it", "交给智能体解决") } as const;
  const offersAgent = plan.kind === "merge" && possible.includes("markers");
  return [...possible.map((value) => ({ value, label: labels[value] })), ...(offersAgent ? [agent] : [])];
}

async function resolveConflicts(
  scope: Scope,
  ui: SessionUi,
  plan: Plan,
  files: readonly PlannedFile[],
): Promise<Map<string, Answer> | undefined> {
  const open = files.flatMap((file) => (file.conflict && file.conflict.choices.length > 1 ? [file] : []));
  const forAll =
    open.length > 1
      ? await ui.select<Answer | "each">({
          title: t(`${plural(open.length, "file")} are in conflict`, `${open.length} 个文件有冲突`),
          choices: [
            { value: "each", label: t("Decide file by file", "逐个文件决定") },
            ...answerChoices(plan, [...new Set(open.flatMap(({ conflict }) => conflict?.choices ?? []))]).map(
              (choice) => ({ ...choice, detail: t("for all", "应用于全部") }),
            ),
          ],
        })
      : "each";
  if (!forAll) return undefined;
  const answers = new Map<string, Answer>();
  for (const file of open) {
    const { path, target, conflict } = file;
    const outcomes = { keep: undefined, overwrite: target, markers: conflict?.markers, agent: conflict?.markers };
    const answer =
      forAll !== "each"
        ? forAll
        : await ui.select({
            title: t(`Conflict in ${path}`, `${path} 有冲突`),
            body: conflict ? [causeText(conflict.cause)] : [],
            choices: answerChoices(plan, conflict?.choices ?? []),
            preview: (value) => diffTo(scope, file, outcomes[value]),
          });
    if (!answer) return undefined;
    answers.set(path, answer);
  }
  return answers;
}

function announce(scope: Scope, result: MoveResult): void {
  const problems = moveProblems(result);
  const rest = problems.length - MAX_NOTIFIED_PROBLEMS;
  const more = rest > 0 ? [t(`… and ${rest} more.`, `……另有 ${rest} 项。`)] : [];
  const back = result.kind === "merge" ? "/undo" : "/redo";
  const hint = result.kind === "redo" ? "" : t(` ${back} takes it back.`, `可用 ${back} 取消。`);
  const lines = [moveSummary(result) + hint, ...problems.slice(0, MAX_NOTIFIED_PROBLEMS), ...more];
  scope.notify(lines.join("\n"), result.failed.length > 0 ? "error" : problems.length > 0 ? "warning" : "success");
}

/** The prompt that the last move put into each input. The next move may replace it, unless the user has edited it. */
const refills = new WeakMap<Scope, string>();

export function refillDraft(scope: Scope, text = ""): void {
  const { ui } = scope;
  if (!ui) return;
  const typed = ui.draft === refills.get(scope) ? "" : ui.draft;
  ui.draft = [text, typed].filter(Boolean).join("\n");
  refills.set(scope, text);
}

/**
 * Shows which files a plan would write or delete, lets the user untick some and settle conflicts, and applies it.
 * Gives undefined if the user backs out. Without a screen it applies the plan, and conflicting files stay as they are.
 */
export async function confirmMove(
  scope: Scope,
  plan: Plan,
  { alwaysAsk = false, quiet = false }: ConfirmOptions = {},
): Promise<MoveResult | undefined> {
  const { ui, timeline } = scope;
  let selection: Selection = {};
  let answers = new Map<string, Answer>();
  if (ui && (alwaysAsk || plan.files.length > 0)) {
    const files = await chooseFiles(scope, ui, plan);
    const given = files && (await resolveConflicts(scope, ui, plan, files));
    if (!given) return undefined;
    answers = given;
    const conflicts = new Map([...given].map(([path, answer]) => [path, answer === "agent" ? "markers" : answer]));
    selection = { paths: files.map(({ path }) => path), conflicts };
  }
  const applying = (): Promise<MoveResult> => timeline.apply(plan, selection);
  const result = await (ui && plan.files.length > 200 ? ui.progress(titleOf(plan), applying) : applying());
  if (result.conversation) refillDraft(scope, result.draft);
  if (!quiet) announce(scope, result);
  const marked = result.conflicts.filter(({ path, markers }) => markers && answers.get(path) === "agent");
  if (marked.length > 0) {
    const list = marked.map(({ path }) => `- ${path}`).join("\n");
    const ask = t(
      "The merge left conflict markers in these files. Resolve them, keeping what both sides meant:",
      "合并在以下文件中留下了冲突标记。请解决冲突，并保留双方的意图：",
    );
    // The turn reports its own end, and may have to wait for the command that asked for this merge.
    void scope.prompt(`${ask}\n${list}`);
  }
  return result;
}

/** Asks what to do if a sibling has changed the folder since this branch last worked in it. */
export async function offerReturn(scope: Scope): Promise<void> {
  const { ui, timeline } = scope;
  if (scope.status === "running" || scope.status === "waiting") return;
  const plan = await timeline.planReturn().catch((error: unknown) => {
    // The sibling's snapshots may have expired, which must not keep this branch from opening.
    if (!(error instanceof UserError)) throw error;
    scope.notify(error.message, "warning");
  });
  if (!plan) return;
  const paths = plan.files.filter(({ implied }) => !implied).map(({ path }) => path);
  const title = t("Another branch has changed the files in this folder", "另一个分支改动了此文件夹中的文件");
  const choice = await ui?.select({
    title,
    body: [...paths.slice(0, 6), ...(paths.length > 6 ? [`… (+${paths.length - 6})`] : [])],
    choices: [
      { value: "back", label: t("Bring this branch's files back", "取回该分支的文件") },
      { value: "own", label: t("Open it in its own folder", "在独立文件夹中打开") },
      { value: "keep", label: t("Keep the files as they are", "保持文件现状") },
    ],
  });
  if (ui && choice === "own") {
    await ui.progress(t("Making the branch's folder", "正在创建分支文件夹"), () => timeline.moveToOwnFolder());
    scope.notify(t(`This branch now works in ${scope.workspace}`, `该分支现在位于 ${scope.workspace}`));
  } else if (choice !== "back" || !(await confirmMove(scope, plan))) {
    await timeline.keepFiles(plan);
    scope.notify(t(`${title}. They stay as they are.`, `${title}，现已保持原样。`));
  }
}

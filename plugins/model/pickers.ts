import {
  type Choice,
  type Effort,
  formatTokens,
  type ModelInfo,
  type RichLine,
  type Scope,
  t,
  UsageError,
  UserError,
} from "timeloom/plugin";

const PRICE_CELLS = 5;

function details({ contextWindow, price }: ModelInfo): string {
  const dollars = (amount: number): string => `$${amount}`.padStart(PRICE_CELLS);
  const prices = price ? `${dollars(price.input)} /${dollars(price.output)}` : t("price unknown", "价格未知");
  return `${formatTokens(contextWindow)}  ${prices}`;
}

function marked(label: string, current: boolean): RichLine {
  return current ? [label, { text: t(" (current)", "（当前）"), tone: "success" }] : label;
}

export async function chooseModel(name: string, scope: Scope): Promise<string | undefined> {
  const { provider, ui } = scope;
  const current = provider.describe(scope.model);
  const listed = provider.models();
  const models = listed.some(({ id }) => id === current.id) ? listed : [current, ...listed];
  if (!name && !ui) {
    return models.map((model) => `${model.id === current.id ? "*" : " "} ${model.id}  ${details(model)}`).join("\n");
  }
  const chosen =
    name ||
    (await ui?.select({
      title: t("Model", "模型"),
      body: [
        [
          {
            text: t("Window, and price of a million tokens in / out", "窗口大小，以及每百万 token 的输入 / 输出价格"),
            tone: "muted",
          },
        ],
      ],
      filter: true,
      initial: current.id,
      choices: models.map((model) => ({
        value: model.id,
        label: marked(model.id, model.id === current.id),
        detail: details(model),
      })),
    }));
  if (!chosen) return undefined;
  if (/\s/.test(chosen)) throw new UsageError(t("A model's name is one word.", "模型名称不能包含空格。"));
  const { id } = provider.describe(chosen);
  scope.model = id;
  const unlisted = listed.some((model) => model.id === id)
    ? ""
    : t(" Timeloom does not know it, and sends the name as it is.", "Timeloom 不认识该模型，将原样发送这个名称。");
  return t(`This session now uses ${id}.${unlisted}`, `本会话已改用 ${id}。${unlisted}`);
}

export async function chooseEffort(level: string, scope: Scope): Promise<string | undefined> {
  const { id, efforts } = scope.provider.describe(scope.model);
  if (efforts.length === 0) throw new UserError(t(`${id} has no effort levels.`, `${id} 不支持设置思考强度。`));
  const meanings: Record<Effort, string> = {
    low: t("quickest and cheapest", "最快、最省"),
    medium: t("everyday work", "日常任务"),
    high: t("hard problems", "较难的问题"),
    xhigh: t("long, hard tasks", "又长又难的任务"),
    max: t("no limit on thinking", "不限制思考"),
  };
  const choices: Choice<string>[] = efforts.map((value) => ({
    value,
    label: marked(value, value === scope.effort),
    detail: meanings[value],
  }));
  const usage = t(`The levels of ${id}: ${efforts.join(", ")}.`, `${id} 可用的强度：${efforts.join("、")}。`);
  if (!level && !scope.ui) return `${scope.effort ?? t("The model's default", "模型默认")}\n${usage}`;
  const chosen =
    level || (await scope.ui?.select({ title: t("Effort", "思考强度"), choices, initial: scope.effort ?? "medium" }));
  if (!chosen) return undefined;
  const effort = efforts.find((value) => value === chosen);
  if (!effort) throw new UsageError(t(`"${chosen}" is not an effort level.`, `“${chosen}”不是有效的思考强度。`), usage);
  scope.effort = effort;
  return t(`The effort is now ${effort}.`, `思考强度已设为 ${effort}。`);
}

import {
  addUsage,
  formatCost,
  formatTokens,
  inputTokens,
  NO_USAGE,
  plural,
  type RichLine,
  type Scope,
  t,
} from "timeloom/plugin";

type Spend = Scope["session"]["spend"];

function modelLines(model: string, spend: Spend): RichLine[] {
  const usage = spend.reduce((sum, record) => addUsage(sum, record.usage), NO_USAGE);
  const priced = spend.every(({ cost }) => cost !== undefined);
  const cost = priced
    ? formatCost(spend.reduce((sum, record) => sum + (record.cost ?? 0), 0))
    : t("price unknown", "价格未知");
  const hits = Math.round((100 * usage.cache_read_input_tokens) / Math.max(1, inputTokens(usage)));
  const row = (tokens: number, label: string): string => `${formatTokens(tokens).padStart(9)}  ${label}`;
  return [
    "",
    [{ text: model, bold: true }, `  ${cost}, ${t(plural(spend.length, "request"), `${spend.length} 次请求`)}`],
    row(usage.cache_read_input_tokens, t(`read from the cache (${hits}% of input)`, `缓存命中（占输入的 ${hits}%）`)),
    row(usage.cache_creation_input_tokens, t("written to the cache", "写入缓存")),
    row(usage.input_tokens, t("other input", "其他输入")),
    row(usage.output_tokens, t("output", "输出")),
  ];
}

export function costPage({ session: { spend, cost } }: Scope): RichLine[] | string {
  if (spend.length === 0) return t("This session has made no request yet.", "本会话还没有发出过请求。");
  const models = [...new Set(spend.map(({ model }) => model))];
  const partly = spend.some((record) => record.cost === undefined);
  const note = partly
    ? t("at list prices, without the models whose price is unknown", "按官方标价计算，不含价格未知的模型")
    : t("at list prices", "按官方标价计算");
  return [
    [
      { text: t(`This session: ${formatCost(cost)}`, `本会话：${formatCost(cost)}`), bold: true },
      { text: `  ${note}`, tone: "muted" },
    ],
    ...models.flatMap((model) =>
      modelLines(
        model,
        spend.filter((record) => record.model === model),
      ),
    ),
  ];
}

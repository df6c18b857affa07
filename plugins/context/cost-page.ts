import {
  formatCost,
  formatTokens,
  inputTokens,
  plural,
  type RichLine,
  type Scope,
  type Spend,
  t,
} from "timeloom/plugin";

function modelLines([model, { requests, usage, cost, priced }]: [string, Spend]): RichLine[] {
  const price = priced ? formatCost(cost) : t("price unknown", "价格未知");
  const hits = Math.round((100 * usage.cache_read_input_tokens) / Math.max(1, inputTokens(usage)));
  const row = (tokens: number, label: string): string => `${formatTokens(tokens).padStart(9)}  ${label}`;
  return [
    "",
    [{ text: model, bold: true }, `  ${price}, ${t(plural(requests, "request"), `${requests} 次请求`)}`],
    row(usage.cache_read_input_tokens, t(`read from the cache (${hits}% of input)`, `缓存命中（占输入的 ${hits}%）`)),
    row(usage.cache_creation_input_tokens, t("written to the cache", "写入缓存")),
    row(usage.input_tokens, t("other input", "其他输入")),
    row(usage.output_tokens, t("output", "输出")),
  ];
}

export function costPage({ session: { spend, cost } }: Scope): RichLine[] | string {
  if (spend.size === 0) return t("This session has made no request yet.", "本会话还没有发出过请求。");
  const partly = spend.values().some(({ priced }) => !priced);
  const note = partly
    ? t("at list prices, without the models whose price is unknown", "按官方标价计算，不含价格未知的模型")
    : t("at list prices", "按官方标价计算");
  return [
    [
      { text: t(`This session: ${formatCost(cost)}`, `本会话：${formatCost(cost)}`), bold: true },
      { text: `  ${note}`, tone: "muted" },
    ],
    ...spend.entries().flatMap(modelLines),
  ];
}

import {
  blockTokens,
  contextOf,
  contextUse,
  formatTokens,
  isReminder,
  type Label,
  labelText,
  nodeTokens,
  oneLine,
  pinnedTurns,
  type RichLine,
  type Scope,
  t,
  textTokens,
} from "timeloom/plugin";

const KINDS = {
  system: { en: "System prompt", zh: "系统提示词" },
  tools: { en: "Tool definitions", zh: "工具定义" },
  instructions: { en: "Instructions", zh: "项目指令" },
  compaction: { en: "Compacted turns", zh: "已压缩的轮次" },
  prompt: { en: "Your prompts", zh: "你的提示词" },
  note: { en: "Notes", zh: "附注" },
  text: { en: "Replies", zh: "回复" },
  thinking: { en: "Thinking", zh: "思考" },
  calls: { en: "Tool calls", zh: "工具调用" },
  result: { en: "Tool results", zh: "工具结果" },
} satisfies Record<string, Label>;
type Kind = keyof typeof KINDS;

const BAR_CELLS = 16;
const WINDOW_CELLS = 40;

interface Part {
  label: string;
  tokens: number;
}

/** Estimates, for the whole of what the next request would hold. */
async function measure(scope: Scope): Promise<{ kinds: Part[]; turns: Part[] }> {
  const path = scope.session.path();
  const { items, thinkingFrom } = contextOf(path);
  const { system, tools } = await scope.request();
  const kinds = new Map<Kind, number>([
    ["system", textTokens(system)],
    ["tools", textTokens(JSON.stringify(tools))],
  ]);
  const numbers = new Map(path.filter(({ kind }) => kind === "prompt").map(({ id }, index) => [id, index + 1]));
  const pins = pinnedTurns(scope);
  const turns: Part[] = [];
  const add = (kind: Kind, tokens: number): void => {
    kinds.set(kind, (kinds.get(kind) ?? 0) + tokens);
    const turn = turns.at(-1);
    if (turn && kind !== "instructions") turn.tokens += tokens;
  };
  for (const item of items) {
    const { node } = item;
    if (node.kind === "compaction")
      turns.push({ label: `${labelText(KINDS.compaction)} (${node.strategy})`, tokens: 0 });
    if (node.kind === "prompt") {
      const pin = pins.includes(node.id) ? t("[pinned] ", "[已固定] ") : "";
      // Chinese takes two cells a character, and the row must fit in 80 columns.
      const title = oneLine(node.title, /\p{Script=Han}/u.test(node.title) ? 18 : 32);
      turns.push({ label: `${numbers.get(node.id)} ${pin}${title}`, tokens: 0 });
    }
    if (node.kind !== "reply") add(isReminder(item) ? "instructions" : node.kind, nodeTokens(node));
    for (const block of node.kind === "reply" ? node.body.content : []) {
      if (!block.type.endsWith("thinking")) add(block.type === "text" ? "text" : "calls", blockTokens(block));
      else if (item.position >= thinkingFrom) add("thinking", blockTokens(block));
    }
  }
  return { kinds: [...kinds].map(([kind, tokens]) => ({ label: labelText(KINDS[kind]), tokens })), turns };
}

export async function contextPage(scope: Scope): Promise<RichLine[]> {
  const { kinds, turns } = await measure(scope);
  const estimate = kinds.reduce((sum, { tokens }) => sum + tokens, 0);
  const use = contextUse(scope);
  const tokens = use.tokens || estimate;
  const [full, empty] = scope.settings.current.ui.asciiBorders ? (["#", "."] as const) : (["█", "░"] as const);
  const bar = (share: number, cells: number): Exclude<RichLine, string> => {
    const filled = Math.min(cells, Math.ceil(share * cells));
    return [
      { text: full.repeat(filled), tone: "accent" },
      { text: empty.repeat(cells - filled), tone: "muted" },
    ];
  };
  const row = (part: Part): RichLine => {
    const share = part.tokens / estimate;
    const figures = `${formatTokens(Math.round(share * tokens)).padStart(7)} ${`${Math.round(share * 100)}%`.padStart(4)}`;
    return [...bar(share, BAR_CELLS), `${figures}  ${part.label}`];
  };
  const heading = (text: string): RichLine[] => ["", [{ text, tone: "heading", bold: true }]];

  const used = `${formatTokens(tokens)} / ${formatTokens(use.window)} tokens (${Math.round((100 * tokens) / use.window)}%)`;
  const { auto, strategy } = scope.settings.current.compaction;
  const limit = formatTokens(use.limit);
  const policy = auto
    ? t(`Compacts by itself at ${limit}, with "${strategy}".`, `达到 ${limit} 时自动压缩，策略为“${strategy}”。`)
    : t("Automatic compaction is off.", "自动压缩已关闭。");
  return [
    [{ text: used, bold: true }, `  ${scope.provider.describe(scope.model).id}`],
    bar(tokens / use.window, WINDOW_CELLS),
    [{ text: policy, tone: "muted" }],
    ...heading(t("By kind (estimated)", "按类型（估算）")),
    ...kinds.toSorted((a, b) => b.tokens - a.tokens).map(row),
    ...(turns.length > 0 ? heading(t("By turn (estimated)", "按轮次（估算）")) : []),
    ...turns.map(row),
  ];
}

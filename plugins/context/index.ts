import {
  type CompactOptions,
  contextUse,
  definePlugin,
  formatTokens,
  type RichLine,
  type Scope,
  type SessionNode,
  summaryOf,
  t,
} from "timeloom/plugin";

function report({ tokensBefore, tokensAfter }: SessionNode<"compaction">, more = ""): string {
  const change = `${formatTokens(tokensBefore)} → ${formatTokens(tokensAfter)}`;
  return t(
    `Compacted: ${change} tokens. ${more}/undo takes it back.`,
    `已压缩：${change} token。${more}/undo 可撤销。`,
  );
}

function compact(scope: Scope, options: CompactOptions): Promise<SessionNode<"compaction">> {
  if (!scope.ui) return scope.compact(options);
  return scope.ui.progress(t("Compacting", "正在压缩"), (signal) => scope.compact({ ...options, signal }));
}

function contextStatus(scope: Scope): RichLine {
  const { tokens, window, limit } = contextUse(scope);
  const percent = Math.round((100 * tokens) / window);
  const text = t(`context ${percent}%`, `上下文 ${percent}%`);
  return tokens < limit * 0.9 ? text : [{ text: `${text} !`, tone: "warning" }];
}

export default definePlugin({
  name: "context",
  setup(app): void {
    app.addCommand({
      id: "compact",
      title: { en: "Compact the conversation", zh: "压缩对话" },
      usage: "[focus]",
      run: async (focus, scope) => {
        const node = await compact(scope, { focus: focus.trim() || undefined });
        return report(node, summaryOf(node) ? t("/summary shows the summary. ", "/summary 可查看摘要，") : "");
      },
    });
    app.addCommand({
      id: "prune",
      title: { en: "Drop old tool output from the context", zh: "从上下文中丢弃旧的工具输出" },
      run: async (_args, scope) => report(await compact(scope, { strategy: "prune" })),
    });
    app.addCommand({
      id: "summary",
      title: { en: "Read or edit a compaction's summary", zh: "查看或编辑压缩摘要" },
      usage: "[edit [text]]",
      run: async (args, scope) => (await import("./summaries.ts")).summaryCommand(args, scope),
    });
    app.addCommand({
      id: "pin",
      title: { en: "Pin or unpin a turn, so that compaction keeps it", zh: "固定或取消固定某一轮，压缩时原样保留" },
      usage: "[number|last]",
      run: async (args, scope) => (await import("./pin.ts")).pinCommand(args, scope),
    });
    app.addCommand({
      id: "context",
      title: { en: "Show what fills the context window", zh: "查看上下文窗口的占用" },
      immediate: true,
      run: async (_args, scope) => (await import("./context-page.ts")).contextPage(scope),
    });
    app.addCommand({
      id: "cost",
      title: { en: "Show spend and cache hits", zh: "查看费用和缓存命中" },
      aliases: ["usage"],
      immediate: true,
      run: async (_args, scope) => (await import("./cost-page.ts")).costPage(scope),
    });
    app.ui?.addStatusItem({ id: "context", render: contextStatus });
  },
});

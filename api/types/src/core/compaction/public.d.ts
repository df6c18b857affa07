export { pinnedTurns, setPinned } from "./pins.ts";
export { isReminder } from "./range.ts";
export { editSummary, summaryOf } from "./summary.ts";
export { blockTokens, type ContextUse, contextUse, messageTokens, nodeTokens, textTokens } from "./tokens.ts";
export type { CompactOptions, Compactor, CompactRange } from "./types.ts";

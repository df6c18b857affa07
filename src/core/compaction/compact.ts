import { describeError } from "../errors.ts";
import type { Hooks } from "../hooks/catalogue.ts";
import { t } from "../i18n.ts";
import type { Scope } from "../plugins/scope.ts";
import type { SessionNode } from "../session/nodes.ts";
import { contextUse, nodeTokens } from "./tokens.ts";
import type { CompactOptions } from "./types.ts";

export interface CompactingScope extends Scope {
  readonly hooks: Hooks;
  setActivity(label: string | undefined): void;
}

export async function compact(
  scope: CompactingScope,
  options: CompactOptions = {},
  automatic = false,
): Promise<SessionNode<"compaction">> {
  scope.session.requireWritable();
  scope.setActivity(t("Compacting", "正在压缩"));
  try {
    const { replaceRange } = await import("./replace.ts");
    return await replaceRange(scope, options, automatic);
  } finally {
    scope.setActivity(undefined);
  }
}

const MOST_COMPACTIONS_IN_A_ROW = 2;
/** After an attempt that did not make room, the next waits until this share of the window has been added. */
const RETRY_AFTER_SHARE = 0.05;
const notBefore = new WeakMap<Scope, number>();

/** Compacts if the window is nearly full, or if the API has just said that it `overflowed`. Says whether it did. */
export async function autoCompact(
  scope: CompactingScope,
  { signal, overflowed }: { signal: AbortSignal; overflowed: boolean },
): Promise<boolean> {
  const { tokens, window, limit } = contextUse(scope);
  const due = scope.settings.current.compaction.auto && (overflowed || tokens >= limit);
  if (!((await scope.hooks.shouldCompact.call({ tokens, window }, scope)) ?? due)) {
    notBefore.delete(scope);
    return false;
  }
  if (!overflowed && tokens < (notBefore.get(scope) ?? 0)) return false;

  const path = scope.session.live;
  const unanswered = path.slice(path.findLastIndex(({ kind }) => kind === "reply") + 1);
  const promptAt = unanswered.findLastIndex(({ kind }) => kind === "prompt");
  const tried = unanswered.slice(promptAt + 1).filter(({ kind }) => kind === "compaction").length;
  // A prompt that has no answer yet stays as it is, so compacting cannot help if it is all there is, or too long itself.
  const prompt = unanswered[promptAt];
  const hopeless = prompt && (nodeTokens(prompt) > window || path.prompts === 1);
  if (hopeless || tried >= MOST_COMPACTIONS_IN_A_ROW) return false;

  try {
    await compact(scope, { upTo: prompt?.id, signal }, true);
    return true;
  } catch (error) {
    signal.throwIfAborted();
    scope.notify(`${t("Automatic compaction failed:", "自动压缩失败：")} ${describeError(error)}`, "warning");
    return false;
  } finally {
    if (!signal.aborted) notBefore.set(scope, contextUse(scope).tokens + window * RETRY_AFTER_SHARE);
  }
}

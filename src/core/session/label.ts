import { t } from "../i18n.ts";
import type { IndexRow } from "./index-file.ts";

type Labelled = Pick<IndexRow, "kind" | "parent" | "meta" | "lastPrompt">;

/** What panes, the tree and merges call a session. A branch starts with its parent's title, so it goes by its prompt. */
export function sessionLabel({ kind, parent, meta, lastPrompt }: Labelled): string {
  if (meta.name) return meta.name;
  if (parent && kind !== "subagent") return lastPrompt || t("New branch", "新分支");
  return meta.title || lastPrompt || t("New session", "新会话");
}

import { oneLine } from "../../../../core/format.ts";
import { plural, t } from "../../../../core/i18n.ts";
import type { Choice, SessionUi } from "../../../../core/plugins/ui-api.ts";
import { countLines } from "../../../widgets/editor/draft.ts";
import { codeBlocks } from "../../../widgets/markdown/markdown.ts";

/** Copies a message, or one of its code blocks, as it was written. It asks only where there is a choice. */
export async function copyPart(source: string, wanted: "code" | "any", ui: SessionUi): Promise<void> {
  const size = (text: string): string => t(plural(countLines(text), "line"), `${countLines(text)} 行`);
  const choices: Choice<string>[] = codeBlocks(source).map(({ language, code }) => ({
    value: code,
    label: [{ text: language && `${language} `, tone: "accent" }, oneLine(code, 80)],
    detail: size(code),
  }));
  if (wanted === "any")
    choices.unshift({ value: source, label: t("The whole message", "整条消息"), detail: size(source) });
  if (choices.length === 0) return ui.notify(t("This message has no code block.", "这条消息没有代码块。"));
  const text = choices.length === 1 ? choices[0]?.value : await ui.select({ title: t("Copy", "复制"), choices });
  if (text !== undefined) await ui.copy(text);
}

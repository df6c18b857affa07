import { labelText, t } from "../../core/i18n.ts";
import type { Row } from "../../core/plugins/ui-api.ts";
import type { CommandRow, UiHost } from "../host.ts";
import { fromRich, lineText } from "../text/line.ts";
import { textWidth } from "../text/width.ts";
import type { Dialogs } from "./dialogs.ts";

/** The first column is as wide as its longest entry, up to this. */
const KEY_CELLS = 26;

type HelpRow = Row<CommandRow | undefined>;

interface Section {
  title: string;
  entries: { keys: string; command: CommandRow }[];
}

/** In the order in which they are listed. Others follow under their own names. */
function contextTitles(host: UiHost): Map<string, string> {
  return new Map([
    ["chat", t("Conversation", "对话")],
    ["global", t("Everywhere", "全局")],
    ["editor", t("Editing text", "编辑文本")],
    ["chat.empty", t("With an empty input", "输入框为空时")],
    ["chat.draft", t("With a draft", "有草稿时")],
    ["completion", t("Suggestions", "候选列表")],
    ["history", t("Searching the history", "搜索输入历史")],
    ["find", t("Searching the conversation", "在对话中查找")],
    ["message", t("A picked message", "选取消息时")],
    ...host.views().map((view): [string, string] => [view.id, labelText(view.title)]),
    ["approval", t("Approvals", "审批")],
    ["question", t("Questions from the agent", "智能体的提问")],
    ["dialog", t("Dialogs", "对话框")],
    ["list", t("Lists", "列表")],
    ["list.plain", t("Lists without a search field", "没有搜索框的列表")],
    ["checklist", t("Lists with tick boxes", "带勾选框的列表")],
    ["preview", t("Previews", "预览")],
    ["page", t("Pages", "页面")],
    ["panel", t("Side panels", "侧栏")],
  ]);
}

function sections(host: UiHost): Section[] {
  const commands = host.commands();
  const titles = contextTitles(host);
  const contexts = new Set([...titles.keys(), ...commands.flatMap(({ bindings }) => bindings.map((b) => b.context))]);
  const byKey = [...contexts].map((context) => ({
    title: titles.get(context) ?? context,
    entries: commands.flatMap((command) => {
      const keys = command.bindings.filter((binding) => binding.context === context).map((binding) => binding.keys);
      return keys.length > 0 ? [{ keys: keys.join(", "), command }] : [];
    }),
  }));
  const slash = {
    title: t("Slash commands", "斜杠命令"),
    entries: commands
      .filter(({ id }) => !id.includes("."))
      .toSorted((a, b) => a.id.localeCompare(b.id))
      .map((command) => ({ keys: `/${command.id} ${command.usage ?? ""}`.trim(), command })),
  };
  return byKey.toSpliced(2, 0, slash);
}

function helpRows(all: readonly Section[], search: string): HelpRow[] {
  const words = search.toLowerCase().split(/\s+/);
  return all.flatMap(({ title, entries }): HelpRow[] => {
    const column = Math.min(KEY_CELLS, Math.max(0, ...entries.map(({ keys }) => textWidth(keys)))) + 2;
    const children = entries
      .map(({ keys, command }): HelpRow => {
        const gap = " ".repeat(Math.max(2, column - textWidth(keys)));
        return {
          id: `${title} ${command.id}`,
          value: command,
          label: [{ text: keys, tone: "accent" }, gap, command.title],
        };
      })
      .filter(({ id, label }) =>
        words.every((word) => `${id} ${lineText(fromRich(label))}`.toLowerCase().includes(word)),
      );
    // The command's id is what a settings file calls it, so it is shown once the list is short.
    const shown = search
      ? children.map((row, index) => ({ ...row, detail: row.value?.id ?? "", current: index === 0 }))
      : children;
    const label = [{ text: title, tone: "heading" as const }];
    return shown.length > 0 ? [{ id: title, value: undefined, label, children: shown, open: true }] : [];
  });
}

/** Every key and slash command as they are now, after plugins and the user's changes. */
export function openHelp(dialogs: Dialogs, host: UiHost): Promise<void> {
  const all = sections(host);
  return dialogs.browse<CommandRow | undefined>({
    id: "help",
    title: { en: "Keys and commands", zh: "按键与命令" },
    search: true,
    rows: (_, { text }) => helpRows(all, text.trim()),
    actions: [
      {
        id: "run",
        title: { en: "Run the command", zh: "运行此命令" },
        short: { en: "run", zh: "运行" },
        keys: "enter",
        leaves: true,
        when: (command) => command?.action === false,
        run: (command) => command && host.runCommand(command.id),
      },
    ],
  });
}

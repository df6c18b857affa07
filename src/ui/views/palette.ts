import { t } from "../../core/i18n.ts";
import type { Choice } from "../../core/plugins/ui-api.ts";
import type { CommandRow, UiHost } from "../host.ts";
import type { Dialogs } from "./dialogs.ts";

function choiceFor(command: CommandRow): Choice<CommandRow> {
  const slash = command.id.includes(".") ? "" : `/${command.id}`;
  const keys = command.bindings[0]?.keys;
  return {
    value: command,
    label: command.unavailable ? [{ text: command.title, tone: "muted" }] : command.title,
    detail: command.unavailable ?? [{ text: keys ?? "", tone: "accent" }, keys && slash ? "  " : "", slash],
    keywords: [command.id, ...command.aliases].join(" "),
  };
}

/** Finds a command by its title or name, and runs it. */
export async function openPalette(dialogs: Dialogs, host: UiHost): Promise<void> {
  const commands = host
    .commands()
    .filter(({ action, id }) => !action && id !== "palette")
    .toSorted((a, b) => Number(Boolean(a.unavailable)) - Number(Boolean(b.unavailable)) || a.id.localeCompare(b.id));
  const command = await dialogs.select({
    title: t("Commands", "命令"),
    choices: commands.map(choiceFor),
    filter: true,
  });
  if (!command) return;
  // Angle brackets mark an argument that it cannot do without.
  const needsArguments = /(^|\s)</.test(command.usage?.replace(/\[.*?\]/g, "") ?? "") && !command.unavailable;
  const args = needsArguments ? await dialogs.input({ title: `/${command.id} ${command.usage}`, takesKeys: true }) : "";
  if (args !== undefined) host.runCommand(command.id, args);
}

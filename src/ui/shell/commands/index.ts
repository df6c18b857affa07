import { UserError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import type { Command } from "../../../core/plugins/command.ts";
import type { Shell } from "../shell.ts";
import { generalCommands } from "./general.ts";
import { paneCommands } from "./panes.ts";
import { panelCommands, tabCommands } from "./tabs.ts";

/** The screen's own rows of the command table. Without a shell they can be listed but not run. */
export function shellCommands(shell?: Shell): Command[] {
  return [...paneCommands, ...tabCommands, ...panelCommands, ...generalCommands].map(({ unavailable, ...command }) => ({
    ...command,
    immediate: true,
    unavailable: unavailable && (() => shell && unavailable(shell)),
    async run(args, scope): Promise<void> {
      if (!shell) throw new UserError(t("This command needs the screen.", "此命令需要在界面中使用。"));
      await command.run(shell, shell.panes.all.find(({ id }) => id === scope.id) ?? shell.panes.focused, args);
      shell.redraw();
    },
  }));
}

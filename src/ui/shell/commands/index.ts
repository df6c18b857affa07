import type { Command } from "../../../core/plugins/command.ts";
import type { Shell } from "../shell.ts";
import { generalCommands } from "./general.ts";
import { paneCommands } from "./panes.ts";
import { panelCommands, tabCommands } from "./tabs.ts";

/** The screen's own rows of the command table. Without a shell they can be listed but not run. */
export function shellCommands(shell?: Shell): Command[] {
  return [...paneCommands, ...tabCommands, ...panelCommands, ...generalCommands].map((command) => ({
    ...command,
    immediate: true,
    unavailable: () => (shell ? command.unavailable?.(shell) : { en: "It needs the screen", zh: "需要在界面中使用" }),
    async run(args, scope): Promise<void> {
      if (!shell) return;
      await command.run(shell, shell.panes.all.find(({ id }) => id === scope.id) ?? shell.panes.focused, args);
      shell.redraw();
    },
  }));
}

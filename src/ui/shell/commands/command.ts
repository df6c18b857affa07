import type { Label } from "../../../core/i18n.ts";
import type { Command } from "../../../core/plugins/command.ts";
import type { Pane } from "../pane.ts";
import type { Shell } from "../shell.ts";

/** A row of the command table that works on the screen itself. `pane` is the one that it was run in. */
export interface ShellCommand extends Pick<Command, "id" | "title" | "short" | "aliases" | "usage"> {
  unavailable?(shell: Shell): Label | undefined;
  run(shell: Shell, pane: Pane, args: string): Promise<void> | void;
}

export function needsSeveralPanes({ panes }: Shell): Label | undefined {
  return panes.inTab.length > 1 ? undefined : { en: "There is only one pane", zh: "只有一个窗格" };
}

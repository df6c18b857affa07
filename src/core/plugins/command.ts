import type { Label } from "../i18n.ts";
import type { Scope } from "./scope.ts";
import type { Content } from "./ui-api.ts";

/** A string is shown as a notice, and other content as a page. Without a screen they are printed. */
export type CommandOutput = string | Content | undefined;

/** A row of the one table that feeds slash commands, keys, the palette, hints, help and the docs. */
export interface Command {
  /** An id without a dot is also a slash command: "compact" is `/compact`, "pane.zoom" is for keys and the palette. */
  id: string;
  title: Label;
  /** A word or two for the hint bar; the title by default. */
  short?: Label;
  aliases?: readonly string[];
  /** How its arguments are written, such as "[focus]". */
  usage?: string;
  /** Why it cannot run now, if it cannot. A key that is bound to it then goes to the next binding. */
  unavailable?(scope: Scope): Label | undefined;
  /** It may run while the agent is working. Other commands wait in the queue. */
  immediate?: boolean;
  /** Its arguments may hold an API key, which other commands get masked. */
  takesKeys?: boolean;
  // biome-ignore lint/suspicious/noConfusingVoidType: a command need not return anything
  run(args: string, scope: Scope): Promise<CommandOutput | void> | CommandOutput | void;
}

import type { Scope } from "../core/plugins/scope.ts";
import type { SessionUi, View } from "../core/plugins/ui-api.ts";
import type { Runtime } from "../core/runtime/runtime.ts";

/** A row of the command table as the palette, help and `/` completion show it. */
export interface CommandRow {
  /** Without a dot it is also a slash command. */
  id: string;
  title: string;
  usage: string | undefined;
  aliases: readonly string[];
  /** Its keys as they are shown, such as "Ctrl+O", after the user's changes. */
  bindings: readonly { keys: string; context: string }[];
  /** Why it cannot run now, if it cannot. */
  unavailable: string | undefined;
  /** A component carries it out, so it works only while that component has the focus. */
  action: boolean;
}

/** What the shell does for the components in it. */
export interface UiHost extends Pick<SessionUi, "open" | "runInTerminal" | "copy"> {
  readonly runtime: Runtime;
  /** Asks for a frame. Calls are coalesced, so make one for every change. */
  redraw(): void;
  /** Asks for a frame without the usual wait between two, for something that the user is waiting to see. */
  hurry(): void;
  /** Holds spinners and streaming text still for this long. */
  rest(ms: number): void;
  /** The spinner's symbol now. Calling it while drawing asks for another frame, so nothing runs once it is gone. */
  spinner(): string;
  /** The first key that is bound to a command, as it is shown. */
  keysFor(command: string): string | undefined;
  /** The whole table, judged for the pane that has the focus. */
  commands(): CommandRow[];
  /** The views that plugins have added. */
  views(): readonly View[];
  /** Runs a row of the table as its key would. Errors are shown, not thrown. */
  runCommand(id: string, args?: string): void;
  /** The session in the pane that has the focus, which side panels follow. */
  readonly focusedScope: Scope;
  /** Moves the focus from a side panel back to the pane. */
  leavePanel(): void;
}

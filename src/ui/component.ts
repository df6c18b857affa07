import type { Label } from "../core/i18n.ts";
import type { KeyBinding } from "../core/plugins/ui-api.ts";
import type { MouseEvent } from "./terminal/events.ts";
import type { Line } from "./text/line.ts";

/** How far one notch of the mouse wheel scrolls. */
export const WHEEL_ROWS = 3;

export interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  /** From the top. Missing rows are blank, and what does not fit is clipped. */
  lines: readonly Line[];
  /** Where the terminal's cursor goes while the component has the focus. */
  caret?: Point | undefined;
}

/**
 * A command that a component carries out itself, such as "editor.undo". Those in the `actions` export of a file named
 * `actions.ts` under `src/ui` are rows of the command table; `plugins/keys` gives them their default keys.
 */
export interface ActionInfo {
  id: string;
  title: Label;
  /** A word or two for the hint bar; the title by default. */
  short?: Label;
}

/** One level of the stack that decides who gets a key. */
export interface KeyLayer {
  /** The name that bindings use, such as "editor". Any command may be bound in it, not only its own actions. */
  context: string;
  /** What it can do now, by command id. A key for an action that is false or absent goes to the next binding. */
  actions?: Readonly<Record<string, (() => unknown) | false | undefined>>;
  /** Actions that are known only at run time, with their default keys in this context. Users can rebind them. */
  declared?: readonly (ActionInfo & Pick<KeyBinding, "keys" | "hint">)[];
  /** Takes the characters that are not bound in this layer or an inner one. */
  type?(text: string): void;
  paste?(text: string): void;
}

/** A part of the screen. It is drawn again after every input event, and otherwise when it asks its host. */
export interface Component {
  /** Called for every frame: lay out only what is visible, and give the same Line objects where nothing changed. */
  render(width: number, height: number, focused: boolean): Drawing;
  /** Innermost first. The "global" context comes after them. A promise that an action returns is watched for errors. */
  layers(): readonly KeyLayer[];
  /** True while it has only just opened and has no rows yet that a key could act on. Keys wait a moment for them. */
  opening?(): boolean;
  mouse?(event: MouseEvent): void;
  /** It has left the screen for good. */
  dispose?(): void;
}

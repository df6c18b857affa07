import type { Label } from "../i18n.ts";
import type { Approval, ApprovalAnswer } from "../permissions/types.ts";
import type { ToolInput } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { Scope } from "./scope.ts";

// What plugins see of the screen. Text is always shown as text; looks come from named styles of the theme.

export type Tone = "muted" | "accent" | "success" | "warning" | "error" | "added" | "removed" | "heading";
export type RichLine = string | readonly (string | { text: string; tone?: Tone; bold?: boolean })[];

/** A page or a preview. `diff` is a unified diff, which can be shown side by side. */
export type Content = readonly RichLine[] | { markdown: string } | { diff: string; sideBySide?: boolean };

export interface KeyBinding {
  /** A key or a sequence, such as "ctrl+o", "escape escape" or "prefix %". */
  keys: string;
  command: string;
  /** Where it applies; "global" by default. */
  context?: string;
  /** Show it in the hint bar. Lower numbers come first. */
  hint?: number;
}

export interface StatusItem {
  id: string;
  /** Called for every frame, so it must be quick. */
  render(scope: Scope): RichLine | undefined;
}

export interface Row<T> {
  /** Keeps the selection and the open rows in place while the list changes. */
  id: string;
  value: T;
  label: RichLine;
  /** Shown at the right edge. */
  detail?: RichLine;
  children?: readonly Row<T>[];
  /** Its children start out visible. */
  open?: boolean;
  /** The selection starts on it. */
  current?: boolean;
}

/** It joins the command table as `<view id>.<id>`, bound to `keys` in the context named by the view's id. */
export interface RowAction<T> {
  id: string;
  title: Label;
  keys: string;
  /** Closes the list, or leaves the panel, before it runs. */
  leaves?: boolean;
  /** A word or two for the hint bar; the title by default. */
  short?: Label;
  /** Whether it applies to this row; it applies to all by default. */
  when?(value: T, scope: Scope): boolean;
  run(value: T, scope: Scope): Promise<void> | void;
}

export interface ViewQuery {
  /** What the user has typed, in a view that has `search`. */
  text: string;
  /** Aborted once these rows are no longer wanted. */
  signal: AbortSignal;
}

/** A live list or tree about a session: a side panel, or a page that `browse` opens. */
export interface View<T = unknown> {
  id: string;
  title: Label;
  /** Where it docks. Without a side it is only a page. A panel that has no rows and no `empty` text is hidden. */
  side?: "left" | "right";
  empty?: Label;
  /** As a page it takes only the rows it needs, within its pane, and leaves the other panes in view. */
  inPane?: boolean;
  /** Typing searches. */
  search?: boolean;
  /** Called again when any session changes, or on `refresh`. Each list that an iterable gives replaces the last. */
  rows(
    scope: Scope,
    query: ViewQuery,
  ): readonly Row<T>[] | Promise<readonly Row<T>[]> | AsyncIterable<readonly Row<T>[]>;
  /** Shown beside the list for the selected row. */
  preview?(value: T, scope: Scope): Promise<Content> | Content;
  /** The first one also runs when the selected row is clicked. */
  actions?: readonly RowAction<T>[];
}

export interface ToolRenderer {
  tool: string;
  /** The lines under the call in the transcript. */
  render(call: { input: ToolInput; result: SessionNode<"result">; expanded: boolean }): readonly RichLine[];
}

export interface Choice<T> {
  value: T;
  label: RichLine;
  detail?: RichLine;
  /** A character that picks it at once. */
  key?: string;
  /** More words that a filter finds it by. */
  keywords?: string;
}

export interface Question<T> {
  title: string;
  body?: Content;
  choices: readonly Choice<T>[];
  /** Typing filters the choices. */
  filter?: boolean;
  initial?: T;
  /** Shown beside the choices for the selected one. */
  preview?(value: T): Promise<Content> | Content;
  /** Withdraws it. A question with a signal is taken to be the agent's: like an approval, it leaves the draft its keys. */
  signal?: AbortSignal;
}

/** The pane that shows a session. Questions stay within it, and give undefined if they are cancelled. */
export interface SessionUi {
  notify(message: string, tone?: Tone): void;
  /** Shows text that can be scrolled, until the user closes it. */
  show(title: string, content: Content): Promise<void>;
  /** Opens a view, or the registered view with this id, as a page until the user closes it. */
  browse<T>(view: View<T> | string, search?: string): Promise<void>;
  select<T>(question: Question<T>): Promise<T | undefined>;
  /** Choices start out unticked, or with `ticked` all ticked. */
  selectMany<T>(question: Question<T> & { ticked?: boolean }): Promise<T[] | undefined>;
  input(question: {
    title: string;
    initial?: string;
    multiline?: boolean;
    secret?: boolean;
    /** The answer may hold an API key, which is otherwise masked unless it is `secret`. */
    takesKeys?: boolean;
    signal?: AbortSignal;
  }): Promise<string | undefined>;
  approve(approval: Approval, signal: AbortSignal): Promise<ApprovalAnswer>;
  /** Shows `label` with a spinner until `work` settles. Esc aborts the signal. */
  progress<T>(label: string, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** The text in the input. */
  draft: string;
  /** Shows another session: in this pane, beside it, below it, or in a new tab. */
  open(scope: Scope, where?: "here" | "right" | "below" | "tab"): void;
  /** Hands the terminal to a program, such as an editor or a shell, and gives its exit status. */
  runInTerminal(command: string, folder?: string): Promise<number>;
  /** Puts text on the clipboard, and tells the user how that went. */
  copy(text: string): Promise<void>;
  /** Closes the pane. */
  close(): void;
  /** Asks status items and views for their content again. */
  refresh(): void;
}

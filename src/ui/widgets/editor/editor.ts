import { UserError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import { Signal } from "../../../core/signal.ts";
import type { Component, Drawing, KeyLayer, Point } from "../../component.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { span, truncate } from "../../text/line.ts";
import { TextBuffer } from "./buffer.ts";
import { countLines, type Draft, foldedDraft, plainDraft, sliceDraft } from "./draft.ts";
import { DraftLayout } from "./layout.ts";
import {
  lineEnd,
  lineStart,
  nextCharacter,
  nextWord,
  previousCharacter,
  previousSpacedWord,
  previousWord,
} from "./motions.ts";

const PASTE_FOLDS_OVER = { lines: 10, characters: 1000 };
/** Text that the program puts in is there to be edited, so it is folded only when it would slow typing down. */
const TEXT_FOLDS_OVER = 20_000;
/** Each change to unfolded text wraps its line again, and moves every row after it. */
const LONGEST_UNFOLDED = 1_000_000;

export interface EditorOptions {
  initial?: string | undefined;
  /** Without it, pasted newlines become spaces, and the keys for newline, up and down are left to others. */
  multiline?: boolean | undefined;
  /** Shows a star for each character. */
  secret?: boolean | undefined;
}

/** A text field. Its keys are the "editor" context; Enter and Esc are left to whatever holds it. */
export class Editor implements Component {
  /** The text changed. */
  readonly changed = new Signal();
  /** Shown while there is no text. */
  placeholder = "";
  readonly #buffer = new TextBuffer();
  readonly #options: EditorOptions;
  #layout: DraftLayout | undefined;
  #width = 80;
  #top = 0;
  /** The column that Up and Down aim for while they pass through shorter rows. */
  #column: number | undefined;

  constructor(options: EditorOptions = {}) {
    this.#options = options;
    this.#buffer.reset(plainDraft(options.initial ?? ""));
  }

  get text(): string {
    return this.draft.text;
  }

  /** Replaces the text as one step that can be undone. */
  set text(text: string) {
    this.replace(0, this.text.length, text.length > TEXT_FOLDS_OVER ? foldedDraft(text) : plainDraft(text));
  }

  get draft(): Draft {
    return this.#buffer.draft;
  }

  get cursor(): number {
    return this.#buffer.cursor;
  }

  /** Starts on another text, with nothing to undo. */
  reset(draft = plainDraft("")): void {
    this.#apply(() => this.#buffer.reset(draft));
  }

  replace(start: number, end: number, inserted: Draft): void {
    this.#apply(() => this.#buffer.replace(start, end, inserted));
  }

  /** As many rows as the text needs, up to `height`. */
  render(width: number, height: number): Drawing {
    this.#width = width;
    if (!this.text) return { lines: [truncate([span(this.placeholder, "faint")], width)], caret: { x: 0, y: 0 } };
    const layout = this.#laidOut();
    const { x, y } = layout.pointOf(this.cursor);
    const length = Math.max(1, Math.min(height, layout.height));
    this.#top = Math.max(y - length + 1, Math.min(this.#top, y, layout.height - length));
    const lines = Array.from({ length }, (_, index) => layout.line(this.#top + index));
    return { lines, caret: { x, y: y - this.#top } };
  }

  /** How many rows lie above and below the `shown` ones that were last drawn. */
  hiddenRows(shown: number): { above: number; below: number } {
    if (!this.text) return { above: 0, below: 0 };
    return { above: this.#top, below: this.#laidOut().height - this.#top - shown };
  }

  layers(): KeyLayer[] {
    const buffer = this.#buffer;
    const { draft, cursor } = buffer;
    const { multiline } = this.#options;
    // With no text these keys go to the next binding, such as Left in a list or Ctrl+D for quitting.
    const onText = (change: () => void): (() => void) | false => draft.text !== "" && (() => this.#apply(change));
    const move = (motion: typeof lineStart): (() => void) | false => onText(() => buffer.moveTo(motion(draft, cursor)));
    const kill = (motion: typeof lineStart): (() => void) | false => onText(() => buffer.killTo(motion(draft, cursor)));
    const step = (by: 1 | -1): (() => void) | false => {
      if (!multiline) return false;
      const layout = this.#laidOut();
      const row = layout.pointOf(cursor).y + by;
      return row >= 0 && row < layout.height && (() => this.#moveRows(by));
    };
    const actions = {
      "editor.left": move(previousCharacter),
      "editor.right": move(nextCharacter),
      "editor.wordLeft": move(previousWord),
      "editor.wordRight": move(nextWord),
      "editor.lineStart": move(lineStart),
      "editor.lineEnd": move(lineEnd),
      "editor.start": move(() => 0),
      "editor.end": move(() => draft.text.length),
      // Found only when asked for: a paste that arrives as keys would otherwise be laid out once for each character.
      get "editor.up"(): (() => void) | false {
        return step(-1);
      },
      get "editor.down"(): (() => void) | false {
        return step(1);
      },
      "editor.backspace": onText(() => buffer.deleteTo(previousCharacter(draft, cursor))),
      "editor.delete": onText(() => buffer.deleteTo(nextCharacter(draft, cursor))),
      "editor.killWordLeft": kill(previousWord),
      "editor.killToSpace": kill(previousSpacedWord),
      "editor.killWordRight": kill(nextWord),
      // At the edge of a line these take its newline, so that repeating them clears line after line.
      "editor.killLineStart": kill(() => Math.min(lineStart(draft, cursor), previousCharacter(draft, cursor))),
      "editor.killLineEnd": kill(() => Math.max(lineEnd(draft, cursor), nextCharacter(draft, cursor))),
      "editor.transpose": onText(() => this.#transpose()),
      "editor.yank": () => this.#apply(() => buffer.yank()),
      "editor.yankOlder": () => this.#apply(() => buffer.yankOlder()),
      "editor.undo": () => this.#apply(() => buffer.undo()),
      "editor.redo": () => this.#apply(() => buffer.redo()),
      "editor.newline": multiline && (() => this.replace(cursor, cursor, plainDraft("\n"))),
      "editor.unfold": draft.folds.length > 0 && (() => this.#unfold()),
    };
    return [{ context: "editor", actions, type: (text) => this.type(text), paste: (text) => this.paste(text) }];
  }

  type(text: string): void {
    this.#apply(() => this.#buffer.type(text));
  }

  paste(pasted: string): void {
    // Terminals send the newlines of a paste as carriage returns.
    const text = pasted.replace(/\r\n?/g, "\n");
    const long = text.length > PASTE_FOLDS_OVER.characters || countLines(text) > PASTE_FOLDS_OVER.lines;
    // Not replaceAll, which takes hundreds of megabytes for millions of lines.
    const fitted = this.#options.multiline ? text : text.replace(/\n$/, "").split("\n").join(" ");
    this.replace(this.cursor, this.cursor, long && fitted ? foldedDraft(fitted) : plainDraft(fitted));
  }

  mouse({ action, x, y }: MouseEvent): void {
    if (action !== "press") return;
    this.#apply(() => this.#buffer.moveTo(this.#laidOut().offsetAt({ x, y: y + this.#top })));
  }

  #laidOut(): DraftLayout {
    if (this.#layout?.draft !== this.draft || this.#layout.width !== this.#width) {
      this.#layout = new DraftLayout(this.draft, this.#width, this.#options.secret ?? false, this.#layout);
    }
    return this.#layout;
  }

  #apply(change: () => void): void {
    const before = this.draft;
    change();
    this.#column = undefined;
    if (this.draft !== before) this.changed.emit();
  }

  #moveRows(by: 1 | -1): void {
    const from = this.#laidOut().pointOf(this.cursor);
    this.#column ??= from.x;
    const to: Point = { x: this.#column, y: from.y + by };
    this.#buffer.moveTo(this.#laidOut().offsetAt(to, by < 0 ? "start" : "end"));
  }

  #transpose(): void {
    const { draft, cursor } = this.#buffer;
    const middle = cursor === lineEnd(draft, cursor) ? previousCharacter(draft, cursor) : cursor;
    const start = previousCharacter(draft, middle);
    const end = nextCharacter(draft, middle);
    if (sliceDraft(draft, start, end).folds.length > 0) return;
    this.#buffer.replace(start, end, plainDraft(draft.text.slice(middle, end) + draft.text.slice(start, middle)));
  }

  #unfold(): void {
    const fold = this.draft.folds.findLast(({ start }) => start <= this.cursor) ?? this.draft.folds[0];
    if (!fold) return;
    if (fold.end - fold.start > LONGEST_UNFOLDED) {
      const limit = LONGEST_UNFOLDED.toLocaleString("en");
      throw new UserError(
        t(`A paste of over ${limit} characters cannot be unfolded.`, `超过 ${limit} 个字符的粘贴内容无法展开。`),
        t("Edit the draft in your editor instead.", "请改用外部编辑器编辑草稿。"),
      );
    }
    this.replace(fold.start, fold.end, plainDraft(this.text.slice(fold.start, fold.end)));
  }
}

import type { SessionUi } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import { box } from "../../text/box.ts";
import { BLANK_LINE, type Line, span } from "../../text/line.ts";
import { wrap } from "../../text/wrap.ts";
import type { Dialog } from "./dialog.ts";
import { Field } from "./field.ts";

export type InputQuestion = Parameters<SessionUi["input"]>[0] & {
  /** Shown above the field. */
  help?: string;
  /** What is wrong with an answer, if anything. The dialog then stays open. */
  check?(text: string): string | undefined;
};

export class InputDialog implements Dialog {
  readonly placement = "pane";
  readonly #question: InputQuestion;
  readonly #field: Field;
  readonly #finish: (answer: string | undefined) => void;
  #mistake: string | undefined;

  constructor(question: InputQuestion, finish: (answer: string | undefined) => void) {
    this.#question = question;
    this.#field = new Field(question);
    this.#finish = finish;
  }

  height(width: number, max: number): number {
    return Math.min(max, 2 + this.#help(width).length + this.#field.render(width - 4, max).lines.length);
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const help = this.#help(width).slice(0, Math.max(0, height - 3));
    const field = this.#field.render(width - 4, height - 2 - help.length);
    const lines = [...help, ...field.lines];
    while (lines.length < height - 2) lines.push(BLANK_LINE);
    const title = [span(this.#question.title, "heading")];
    return {
      lines: box(lines, width, { title, style: focused ? "borderFocused" : "border" }),
      caret: field.caret && { x: field.caret.x + 2, y: field.caret.y + 1 + help.length },
    };
  }

  layers(): KeyLayer[] {
    const actions = {
      "dialog.accept": () => this.#accept(),
      "dialog.cancel": () => this.#finish(undefined),
      "dialog.newline": this.#question.multiline && (() => this.#field.paste("\n")),
    };
    return [{ context: "dialog", actions }, ...this.#field.layers()];
  }

  #accept(): void {
    this.#mistake = this.#question.check?.(this.#field.text);
    if (!this.#mistake) this.#finish(this.#field.text);
  }

  #help(width: number): Line[] {
    const text = this.#mistake ?? this.#question.help;
    return text ? wrap([span(text, this.#mistake ? "error" : "muted")], width - 4, 4) : [];
  }
}

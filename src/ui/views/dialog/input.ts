import type { SessionUi } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import { type Line, span } from "../../text/line.ts";
import { wrap } from "../../text/wrap.ts";
import type { Dialog } from "./dialog.ts";
import { Field } from "./field.ts";
import { FRAMES } from "./frame.ts";

const { margin, rows, draw } = FRAMES.pane;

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
    const inner = width - 2 * margin;
    return Math.min(max, rows + this.#help(inner).length + this.#field.render(inner, max).lines.length);
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const inner = width - 2 * margin;
    const help = this.#help(inner).slice(0, Math.max(0, height - rows - 1));
    const { lines, caret } = this.#field.render(inner, height - rows - help.length);
    const title = [span(this.#question.title, "heading")];
    return {
      lines: draw([...help, ...lines], width, height, { title, style: focused ? "borderFocused" : "border" }),
      caret: caret && { x: caret.x + margin, y: caret.y + 1 + help.length },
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
    return text ? wrap([span(text, this.#mistake ? "error" : "muted")], width, 4) : [];
  }
}

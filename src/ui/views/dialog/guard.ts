import { t } from "../../../core/i18n.ts";
import type { Scope } from "../../../core/plugins/scope.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { overlay } from "../../text/box.ts";
import { lineWidth, spaces } from "../../text/line.ts";
import type { Dialog } from "./dialog.ts";
import { draftLayer, keyHint } from "./strips.ts";

/** Longer than the gap between two keys of someone who is typing. */
const DELAY_MS = 400;

/**
 * Keeps a question that the user did not ask for from taking keys meant for something else. It gets the keys once it
 * has stood in the focused pane, beside an empty draft, for a moment; or when the user turns to it on purpose.
 */
export class Guard implements Dialog {
  readonly #host: UiHost;
  readonly #scope: Scope;
  readonly #dialog: Dialog;
  #state: "waiting" | "ready" | "claimed" = "waiting";
  #timer: NodeJS.Timeout | undefined;

  constructor(host: UiHost, scope: Scope, dialog: Dialog) {
    this.#host = host;
    this.#scope = scope;
    this.#dialog = dialog;
  }

  get placement(): Dialog["placement"] {
    return this.passive ? "pane" : this.#dialog.placement;
  }

  /** The keys still go to the draft. */
  get passive(): boolean {
    if (this.#state !== "claimed" && this.#scope.ui?.draft) this.reset();
    return this.#state === "waiting";
  }

  claim(): void {
    this.reset();
    this.#state = "claimed";
  }

  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#state = "waiting";
  }

  height(width: number, max: number): number {
    return this.#dialog.height(width, max);
  }

  render(width: number, height: number, focused: boolean): Drawing {
    if (!focused) this.reset();
    if (!this.passive) return this.#dialog.render(width, height, true);
    const { lines } = this.#dialog.render(width, height, false);
    if (!focused) return { lines };
    if (!this.#scope.ui?.draft) {
      this.#timer ??= setTimeout(() => {
        this.#state = "ready";
        this.#host.redraw();
      }, DELAY_MS);
      return { lines };
    }
    const hint = [spaces(1), ...keyHint(this.#host, "dialog.focus", t("to answer", "回答")), spaces(1)];
    return { lines: lineWidth(hint) + 4 > width ? lines : overlay(lines, [hint], width - lineWidth(hint) - 1, 0) };
  }

  layers(): KeyLayer[] {
    if (this.passive) return [{ context: "question", actions: { "dialog.focus": () => this.claim() } }];
    const drafting = Boolean(this.#scope.ui?.draft);
    return [
      ...this.#dialog.layers(),
      { context: "question", actions: { "dialog.leave": drafting && (() => this.reset()) } },
      this.#backToDraft(),
    ];
  }

  mouse(event: MouseEvent): void {
    if (this.passive && event.action === "press") this.claim();
    else this.#dialog.mouse?.(event);
  }

  dispose(): void {
    this.reset();
    this.#dialog.dispose?.();
  }

  /** Whoever types words is writing a message, so the Enter that follows must not be an answer. */
  #backToDraft(): KeyLayer {
    const draft = draftLayer(this.#scope);
    const type = (text: string): void => {
      this.reset();
      draft.type?.(text);
    };
    return { ...draft, type, paste: type };
  }
}

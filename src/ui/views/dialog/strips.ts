import { t } from "../../../core/i18n.ts";
import type { Scope } from "../../../core/plugins/scope.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import { type Line, span, spread } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import type { Dialog } from "./dialog.ts";

/** Work that ends sooner than this shows nothing, rather than a flash. */
const PROGRESS_DELAY_MS = 120;

/** Such as "Esc cancel", or nothing if the command has no key. */
export function keyHint(host: UiHost, command: string, label: string): Line {
  const keys = host.keysFor(command);
  return keys ? [span(keys, "key"), span(` ${label}`, "muted")] : [];
}

/** Text that a dialog has no use for goes on into the draft, so that none is lost. */
export function draftLayer(scope: Scope): KeyLayer {
  const append = (text: string): void => {
    if (scope.ui) scope.ui.draft += text;
  };
  return { context: "dialog", type: append, paste: append };
}

/** One row with a spinner. */
export class Progress implements Dialog {
  readonly placement = "pane";
  readonly #host: UiHost;
  readonly #scope: Scope;
  readonly #label: string;
  readonly #work: AbortController;
  readonly #timer: NodeJS.Timeout;
  #shown = false;

  constructor(host: UiHost, scope: Scope, label: string, work: AbortController) {
    this.#host = host;
    this.#scope = scope;
    this.#label = label;
    this.#work = work;
    this.#timer = setTimeout(() => {
      this.#shown = true;
      host.redraw();
    }, PROGRESS_DELAY_MS);
  }

  height(): number {
    return this.#shown ? 1 : 0;
  }

  render(width: number): Drawing {
    if (!this.#shown) return { lines: [] };
    const end = this.#work.signal.aborted
      ? [span(t("stopping…", "正在停止…"), "muted")]
      : keyHint(this.#host, "dialog.cancel", t("cancel", "取消"));
    return { lines: [spread([span(` ${this.#host.spinner()} `, "accent"), span(this.#label)], end, width - 1)] };
  }

  layers(): KeyLayer[] {
    return [{ ...draftLayer(this.#scope), actions: { "dialog.cancel": () => this.#work.abort() } }];
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }
}

/** One row that tells of a question which waits behind the dialog that the user has opened. */
export function waitingNotice(host: UiHost, raise: () => void): Dialog {
  return {
    placement: "pane",
    height: () => 1,
    render(width): Drawing {
      const text = ` ${glyphs.waiting} ${t("The agent is waiting for your answer", "智能体正在等待你的回应")}  `;
      return {
        lines: [spread([span(text, "warning"), ...keyHint(host, "dialog.focus", t("answer", "回答"))], [], width)],
      };
    },
    layers: () => [{ context: "question", actions: { "dialog.focus": raise } }],
    mouse: ({ action }) => action === "press" && raise(),
  };
}

import { describeError } from "../../../../core/errors.ts";
import type { Scope } from "../../../../core/plugins/scope.ts";
import { childEnvironment } from "../../../../core/shell/environment.ts";
import type { KeyLayer } from "../../../component.ts";
import type { UiHost } from "../../../host.ts";
import type { Line } from "../../../text/line.ts";
import { type Draft, plainDraft } from "../../../widgets/editor/draft.ts";
import type { Editor } from "../../../widgets/editor/editor.ts";
import { Menu } from "./menu.ts";
import { type Suggestion, suggestCommands, suggestPaths, type Trigger, triggerAt } from "./suggestions.ts";

/** Completes `/commands` and `@paths` at the editor's cursor. */
export class Completion {
  readonly #editor: Editor;
  readonly #scope: Scope;
  readonly #host: UiHost;
  readonly #menu = new Menu<Suggestion>();
  #trigger: Trigger | undefined;
  /** The trigger that the menu's items were found for. Paths arrive a moment after the key. */
  #answered: Trigger | undefined;
  /** The menu stays shut until the text is no longer this. */
  #dismissed: Draft | undefined;
  #moved = false;
  #acceptWhenAnswered = false;

  constructor(editor: Editor, scope: Scope, host: UiHost) {
    this.#editor = editor;
    this.#scope = scope;
    this.#host = host;
  }

  dismiss(): void {
    this.#dismissed = this.#editor.draft;
  }

  render(width: number, maxRows: number): Line[] {
    this.#follow();
    return this.#menu.render(width, maxRows, (item) => item);
  }

  click(y: number): void {
    this.#menu.point(y);
    this.#accept();
  }

  layers(submit: () => unknown): KeyLayer[] {
    this.#follow();
    const { selected } = this.#menu;
    if (!selected && this.#answered === this.#trigger) return [];
    const move = (by: number) => (): void => {
      this.#menu.move(by);
      this.#moved = true;
    };
    const choose = (): unknown => {
      const send = this.#trigger?.sign === "/" && (selected?.complete || (this.#moved && selected?.runnable));
      this.#accept();
      return send && submit();
    };
    // With a path typed in full, or no answer yet, Enter goes on to send the message.
    const open = selected && this.#answered === this.#trigger && !(this.#trigger?.sign === "@" && selected.complete);
    const actions = {
      "completion.previous": selected && move(-1),
      "completion.next": selected && move(1),
      "completion.accept": () => this.#accept(),
      "completion.choose": open && choose,
      "completion.close": selected && (() => this.dismiss()),
    };
    return [{ context: "completion", actions }];
  }

  #accept(): void {
    const { selected } = this.#menu;
    this.#acceptWhenAnswered = this.#answered !== this.#trigger;
    if (!selected || !this.#trigger || this.#acceptWhenAnswered) return;
    const { start, end } = this.#trigger;
    const spaceFollows = selected.insert.endsWith(" ") && this.#editor.text[end] === " ";
    this.#editor.replace(start, end + Number(spaceFollows), plainDraft(selected.insert));
  }

  #follow(): void {
    const { draft, cursor } = this.#editor;
    const trigger = draft === this.#dismissed ? undefined : triggerAt(draft, cursor);
    const known = this.#trigger;
    if (trigger?.query === known?.query && trigger?.start === known?.start && trigger?.end === known?.end) {
      if (trigger?.sign === known?.sign) return;
    }
    this.#trigger = trigger;
    this.#moved = false;
    this.#acceptWhenAnswered = false;
    if (trigger?.sign === "@") {
      this.#findPaths(trigger).catch((error: unknown) => this.#scope.notify(describeError(error), "error"));
    } else {
      this.#answered = trigger;
      this.#menu.show(trigger ? suggestCommands(this.#host.commands(), trigger.query) : []);
    }
  }

  async #findPaths(trigger: Trigger): Promise<void> {
    const env = childEnvironment(this.#host.runtime.options.env, this.#scope.settings.current);
    for await (const found of suggestPaths(this.#scope, trigger.query, env, () => this.#trigger === trigger)) {
      const kept = this.#moved ? found.findIndex(({ insert }) => insert === this.#menu.selected?.insert) : 0;
      this.#menu.show(found, kept);
      this.#answered = trigger;
      if (this.#acceptWhenAnswered && found.length > 0) this.#accept();
      this.#host.redraw();
    }
  }
}

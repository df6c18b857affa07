import { describeError } from "../../../core/errors.ts";
import { labelText, t } from "../../../core/i18n.ts";
import type { Scope } from "../../../core/plugins/scope.ts";
import type { RowAction, View } from "../../../core/plugins/ui-api.ts";
import type { KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import { type Line, span } from "../../text/line.ts";
import { List } from "../../widgets/list/list.ts";
import { LiveRows } from "./live-rows.ts";

/** The hint bar has the view's own actions before the keys that all lists share. */
const FIRST_HINT = 2;

/** A plugin's view as a list, with its actions. Side panels and pages both stand on it. */
export class ViewList<T> {
  readonly list: List<T>;
  readonly rows: LiveRows<T>;
  readonly #host: UiHost;
  readonly #view: View<T>;
  readonly #leave: () => void;
  #query: { scope: Scope; text: string } | undefined;
  #failure: string | undefined;

  constructor(host: UiHost, view: View<T>, leave: () => void, { compact = false } = {}) {
    this.#host = host;
    this.#view = view;
    this.#leave = leave;
    this.list = new List({ compact, activate: ({ value }) => this.#runFirst(value) });
    this.rows = new LiveRows(view, {
      rows: (rows) => {
        this.list.setRows(rows);
        this.#failure = undefined;
        if (!compact && this.rows.loading) host.hurry();
        else host.redraw();
      },
      failed: (error) => {
        this.list.setRows([]);
        this.#failure = t(`The view "${view.id}" failed: `, `视图“${view.id}”出错：`) + describeError(error);
      },
      redraw: () => host.redraw(),
    });
  }

  /** What stands in place of the rows while there are none. */
  get placeholder(): Line | undefined {
    if (this.#failure) return [span(this.#failure, "error")];
    const { empty } = this.#view;
    return empty === undefined ? undefined : [span(this.rows.loading ? "" : labelText(empty), "muted")];
  }

  want(scope: Scope, text = ""): void {
    if (scope !== this.#query?.scope || text !== this.#query.text) {
      // An action on a row of another session would be carried out in the wrong one.
      if (scope !== this.#query?.scope) this.list.setRows([]);
      this.list.releaseSelection();
      this.#query = { scope, text };
    }
    this.rows.want(scope, text);
  }

  layer(): KeyLayer {
    const { id: context, actions = [] } = this.#view;
    const row = this.list.selected;
    const scope = this.#query?.scope;
    const handler = (action: RowAction<T>): (() => Promise<void>) | undefined =>
      row && scope && this.#applies(action, row.value, scope) ? () => this.#run(action, row.value, scope) : undefined;
    return {
      context,
      declared: actions.map(({ id, title, short, keys }, index) => ({
        id: `${context}.${id}`,
        title,
        keys,
        hint: FIRST_HINT + index,
        ...(short && { short }),
      })),
      actions: Object.fromEntries(actions.map((action) => [`${context}.${action.id}`, handler(action)])),
    };
  }

  #runFirst(value: T): void {
    const first = this.#view.actions?.[0];
    const scope = this.#query?.scope;
    if (!first || !scope) return;
    this.#run(first, value, scope).catch((error: unknown) => scope.notify(describeError(error), "error"));
  }

  /** This runs for every frame, so a fault is kept for the key press, where it can be shown. */
  #applies(action: RowAction<T>, value: T, scope: Scope): boolean {
    try {
      return action.when?.(value, scope) ?? true;
    } catch {
      return true;
    }
  }

  async #run(action: RowAction<T>, value: T, scope: Scope): Promise<void> {
    if (action.when?.(value, scope) === false) return;
    this.list.holdSelection();
    if (action.leaves) this.#leave();
    try {
      await action.run(value, scope);
    } finally {
      this.rows.invalidate();
      this.#host.redraw();
    }
  }
}

import { describeError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Component, Drawing } from "../component.ts";
import { showKeys } from "../input/key-syntax.ts";
import { contains } from "../layout/geometry.ts";
import { panesOf, type Rect } from "../layout/tree.ts";
import { type Border, inside, type Surface } from "../terminal/screen.ts";
import type { Size } from "../terminal/terminal.ts";
import { centre, fromRich, type Line, lineWidth, spaces, span, spread } from "../text/line.ts";
import { wrap } from "../text/wrap.ts";
import { elsewhere, hint, hintsFor, tabStrip } from "./bars.ts";
import { fitting, paneBorder } from "./captions.ts";
import type { Frame, Occasion } from "./display.ts";
import type { Pane } from "./pane.ts";
import { sequenceMenu } from "./sequence-menu.ts";
import type { Shell } from "./shell.ts";

const MIN_SCREEN: Size = { columns: 40, rows: 10 };

/** A component where the last frame put it. */
export interface Placed extends Surface, Drawing {
  component: Component;
  /** Where its own cell (0, 0) is, and its size. */
  content: Rect;
  focused: boolean;
}

/** Puts the tabs, panels, panes and the hint bar together into frames. */
export class Stage {
  readonly #shell: Shell;
  readonly #spinner = (): string => this.#shell.spinner();
  #placed: Placed[] = [];
  #hints: Drawing | undefined;
  /** The column at which each tab's label ends. */
  tabEnds: readonly number[] = [];
  /** What the panels left to the panes. */
  paneArea: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** The room between the tabs and the hint bar. */
  get body(): Rect {
    const { columns, rows } = this.#shell.terminal.size;
    const y = this.#shell.panes.tabs.all.length > 1 ? 1 : 0;
    return { x: 0, y, width: columns, height: rows - y - 1 };
  }

  at(point: { x: number; y: number }): Placed | undefined {
    return this.#placed.find(({ area }) => contains(area, point));
  }

  compose(occasion: Occasion): Frame {
    const { terminal, panes, dock, input, table } = this.#shell;
    const { size } = terminal;
    const title = `${panes.focused.name} - Timeloom`;
    if (size.columns < MIN_SCREEN.columns || size.rows < MIN_SCREEN.rows) {
      this.#placed = [];
      return { surfaces: [tooSmall(size)], caret: undefined, title };
    }
    const { body } = this;
    this.#placed = this.#placeBody(body, occasion === "echo" ? this.#placed : []);
    const surfaces: Surface[] = [...this.#placed];
    const strip = body.y > 0 ? tabStrip(panes, body.width, this.#spinner) : undefined;
    this.tabEnds = strip?.ends ?? [];
    if (strip) surfaces.push({ area: { ...body, y: 0, height: 1 }, lines: [strip.line] });
    const bar = { ...body, y: size.rows - 1, height: 1 };
    if (occasion === "change" || input.waiting || !this.#hints) {
      this.#hints = draw({ render: (width) => ({ lines: [this.#hintBar(width)] }) }, bar, false);
    }
    surfaces.push({ area: bar, ...this.#hints });
    if (input.waiting) surfaces.push(sequenceMenu(table, input.waiting, input.target(), body));
    // Last, since the hints may have asked the panels whether they have rows.
    if (panes.focused.page) dock.cover();
    const { caret, content = body } = this.#placed.find(({ focused }) => focused) ?? {};
    const point = caret && { x: content.x + caret.x, y: content.y + caret.y };
    return { surfaces, caret: point && !input.waiting && contains(body, point) ? point : undefined, title };
  }

  #placeBody(body: Rect, reusable: readonly Placed[]): Placed[] {
    const { panes, dock, table } = this.#shell;
    const place = (component: Component, area: Rect, focused: boolean, border?: () => Border): Placed => {
      const old = reusable.find((other) => other.component === component);
      const same = old?.focused === focused && sameRect(old.area, area) ? old : undefined;
      if (same && !focused) return same;
      const content = border ? inside(area) : area;
      return {
        ...draw(component, content, focused),
        component,
        area,
        content,
        focused,
        border: same?.border ?? border?.(),
      };
    };
    const { page } = panes.focused;
    if (page) return [place(page, body, true)];

    const { layout, zoomed } = panes.tabs.current;
    this.paneArea = dock.place(body, layout, zoomed);
    const panel = this.#shell.focusedPanel;
    const panels = [...dock.placed].map(([one, area]) =>
      place(one, area, one === panel, () => ({
        style: one === panel ? "borderFocused" : "border",
        title: [span(one.title, one === panel ? "bold" : "muted")],
        badge: one === panel ? [] : [span(table.keysFor(`panel.${one.view.side}`) ?? "", "faint")],
      })),
    );
    if (panel?.preview) return [...panels, place(panel.preview, this.paneArea, false)];

    const places = panes.place(this.paneArea);
    const ids = panesOf(layout);
    const framed = [...places].map(([pane, area]) => {
      const focused = !panel && pane === panes.focused;
      return place(pane, area, focused, () =>
        paneBorder(pane, {
          focused,
          number: ids.length > 1 ? ids.indexOf(pane.id) + 1 : undefined,
          unseen: ids.length - places.size,
          status: this.#status(pane),
          width: area.width,
          spinner: this.#spinner,
        }),
      );
    });
    return [...panels, ...framed];
  }

  #status({ runner }: Pane): Line[] {
    const { statusItems } = this.#shell.runtime.hooks;
    return statusItems.items.flatMap((item) => {
      try {
        const line = item.render(runner);
        return line?.length ? [fromRich(line).map((part) => span(part.text, part.style ?? "muted"))] : [];
      } catch (error) {
        return [[span(`${statusItems.ownerOf(item)}: ${describeError(error)}`, "error")]];
      }
    });
  }

  #hintBar(width: number): Line {
    const { panes, input, table, alerts } = this.#shell;
    if (input.waiting) return [spaces(1), ...hint("Esc", t("cancel", "取消"))];
    const other = elsewhere(panes, table.keysFor("pane.waiting"));
    const right =
      other.length > 0 || alerts.flashed ? other : hint(showKeys([table.keymap.prefix]), t("panes", "窗格"));
    const left = alerts.flashed ?? fitting(hintsFor(table, input.target()), width - lineWidth(right) - 5);
    return [spaces(1), ...spread(left, right, width - 2)];
  }
}

/** A component that fails to draw shows why, and the rest of the screen goes on. */
function draw(component: Pick<Component, "render">, { width, height }: Rect, focused: boolean): Drawing {
  try {
    return component.render(width, height, focused);
  } catch (error) {
    return { lines: wrap([span(describeError(error), "error")], width, height) };
  }
}

function sameRect(one: Rect, other: Rect): boolean {
  return one.x === other.x && one.y === other.y && one.width === other.width && one.height === other.height;
}

function tooSmall({ columns, rows }: Size): Surface {
  const least = `${MIN_SCREEN.columns}x${MIN_SCREEN.rows}`;
  const message = t(
    `Window too small\n${columns}x${rows}, needs ${least}`,
    `窗口太小\n当前 ${columns}x${rows}，至少需要 ${least}`,
  );
  const lines = wrap([span(message, "warning")], columns).map((line) => centre(line, columns));
  const y = Math.max(0, (rows - lines.length) >> 1);
  return { area: { x: 0, y, width: columns, height: rows - y }, lines };
}

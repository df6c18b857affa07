import { t } from "../../../core/i18n.ts";
import type { Content } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { rule } from "../../text/box.ts";
import { BLANK_LINE, type Line, span } from "../../text/line.ts";
import { wrap } from "../../text/wrap.ts";
import { glyphs } from "../../theme/glyphs.ts";
import type { Style } from "../../theme/styles.ts";
import type { List } from "../../widgets/list/list.ts";
import type { Preview } from "../browse/preview.ts";
import { ContentView } from "./content-view.ts";
import type { Dialog } from "./dialog.ts";
import type { Field } from "./field.ts";
import { FRAMES } from "./frame.ts";
import { keyHint } from "./strips.ts";

const FEW_ROWS = 9;
/** From this width on the preview stands beside the list; below it, under the list. */
const BESIDE_FROM = 140;
const NARROWEST_LIST = 48;
/** Details are drawn in from the right edge only in a list that is wider than this. */
const LEAST_REACH = 76;
/** The most rows that a list takes within a pane. */
const PANE_ROWS = 14;

export interface ListDialogParts<T> {
  title: Line;
  placement: Dialog["placement"];
  /** Text above the list, which scrolls if it is long. */
  body?: Content | undefined;
  /** Text between the body and the list, which is always in view. */
  note?: Line | undefined;
  field?: Field | undefined;
  list: List<T>;
  preview?: Preview<T> | undefined;
  /** Whether letters move through the list, as they do unless there is a field. */
  letters?: boolean;
  border?: Style;
  /** Brings the rows up to date. Called before they are drawn and before a key acts on them. */
  update?(): void;
  busy?(): boolean;
  placeholder?(): Line | undefined;
  /** In the frame; the position in a long list by default. */
  status?(): string;
  /** These come before the keys that all lists share. */
  layers?(): KeyLayer[];
  accept?(): void;
  cancel(): void;
}

/** The frame of every dialog that has a list: body, search field, rows and preview. */
export class ListDialog<T> implements Dialog {
  readonly #host: UiHost;
  readonly #parts: ListDialogParts<T>;
  readonly #body: ContentView | undefined;
  /** The preview, or else the dialog itself, has the whole screen. */
  #zoomed = false;
  /** The list keeps its height while a search shortens it, so that the field stays where it is. */
  #mostRows = 1;
  /** Nor does it get narrower. */
  #mostCells = 0;
  #listTop = 0;
  #area = { width: 0, height: 0 };

  constructor(host: UiHost, parts: ListDialogParts<T>) {
    this.#host = host;
    this.#parts = parts;
    this.#body = parts.body && new ContentView(host, parts.body);
  }

  /** A few short choices gain nothing from the whole screen. */
  get #mayNotFit(): boolean {
    return this.#body !== undefined || this.#mostRows > FEW_ROWS || this.#zoomed;
  }

  get placement(): Dialog["placement"] {
    return this.#zoomed ? "screen" : this.#parts.placement;
  }

  height(width: number, max: number): number {
    this.#parts.update?.();
    this.#mostRows = Math.max(this.#mostRows, this.#parts.list.length);
    const { margin, rows } = FRAMES[this.placement];
    const inner = width - 2 * margin;
    const body = this.#body ? this.#body.height(inner, max) + 1 : 0;
    return Math.min(max, rows + body + this.#head(inner).length + Math.min(this.#mostRows, PANE_ROWS));
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const { preview } = this.#parts;
    this.#parts.update?.();
    this.#mostCells = Math.max(this.#mostCells, this.#parts.list.naturalWidth());
    if (!preview) return this.#renderList(width, height, focused);
    if (this.#zoomed) {
      this.#area = { width: 0, height: 0 };
      return preview.render(width, height, focused);
    }
    if (width >= BESIDE_FROM) {
      const left = Math.min(Math.round(width * 0.45), Math.max(NARROWEST_LIST, this.#mostCells + 5));
      const { lines, caret } = this.#renderList(left, height, focused);
      const right = preview.render(width - left, height).lines;
      return { lines: lines.map((line, row) => [...line, ...(right[row] ?? BLANK_LINE)]), caret };
    }
    const top = this.height(width, Math.max(Math.min(height, 8), Math.round(height * 0.55)));
    const { lines, caret } = this.#renderList(width, top, focused);
    return { lines: height - top > 2 ? [...lines, ...preview.render(width, height - top).lines] : lines, caret };
  }

  layers(): KeyLayer[] {
    const { list, field, preview, accept, cancel } = this.#parts;
    this.#parts.update?.();
    const scrolled = preview?.content ?? this.#body;
    const zoom = (): void => {
      this.#zoomed = !this.#zoomed;
    };
    const zooms = preview ? list.length > 0 : this.#parts.placement === "pane" && this.#mayNotFit;
    const actions = { ...scrolled?.actions(), "preview.zoom": zooms && zoom };
    if (this.#zoomed && preview) {
      const back = { ...actions, "dialog.cancel": zoom };
      return ["page", "dialog"].map((context) => ({ context, actions: back }));
    }
    return [
      ...(this.#parts.layers?.() ?? []),
      { context: "preview", actions },
      { context: "dialog", actions: { "dialog.accept": accept, "dialog.cancel": cancel } },
      ...list.layers(this.#parts.letters ?? !field),
      ...(field?.layers() ?? []),
    ];
  }

  mouse(event: MouseEvent): void {
    const { list, preview } = this.#parts;
    if (event.x >= this.#area.width || event.y >= this.#area.height) preview?.mouse(event);
    else if (event.y < this.#listTop) this.#body?.mouse(event);
    else list.mouse({ ...event, x: event.x - FRAMES[this.placement].margin, y: event.y - this.#listTop });
  }

  /** The rows between the body and the list. Those of the field are filled in when it is drawn. */
  #head(width: number): Line[] {
    const { note, field } = this.#parts;
    return [
      ...(note ? wrap(note, width, 3) : []),
      ...(field ? [BLANK_LINE, [span(glyphs.horizontal.repeat(Math.max(0, width)), "faint")]] : []),
    ];
  }

  #renderList(width: number, height: number, focused: boolean): Drawing {
    const { list, field, title, border = "borderFocused" } = this.#parts;
    const frame = FRAMES[this.placement];
    const inner = width - 2 * frame.margin;
    const head = this.#head(inner).slice(0, Math.max(0, height - frame.rows - 1));
    const room = Math.max(1, height - frame.rows - head.length);
    // Where room is short the choices scroll, rather than crowd out what they are about.
    const choices = Math.max(1, Math.min(list.length, Math.max(room >> 1, Math.min(5, room - 4))));
    const lines = this.#renderBody(inner, room - choices);
    const listRows = room - lines.length;
    lines.push(...head);
    let caret: Drawing["caret"];
    if (field && head.length >= 2) {
      const drawn = field.render(inner, 1);
      lines[lines.length - 2] = drawn.lines[0] ?? BLANK_LINE;
      caret = drawn.caret && { x: drawn.caret.x + frame.margin, y: lines.length - 1 };
    }
    this.#listTop = lines.length + 1;
    this.#area = { width, height };
    const reach = Math.max(LEAST_REACH, this.#mostCells);
    lines.push(
      ...(list.length > 0 ? list.render(inner, listRows, focused, reach) : wrap(this.#empty(), inner, listRows)),
    );

    const position = field || list.length > listRows ? list.position : "";
    const status = this.#parts.busy?.() ? this.#host.spinner() : (this.#parts.status?.() ?? position);
    return { lines: frame.draw(lines, width, height, { title, status, style: focused ? border : "border" }), caret };
  }

  /** The body and the row under it, which says so when there is more: nobody should agree to text they cannot see. */
  #renderBody(width: number, room: number): Line[] {
    if (!this.#body || room < 1) return [];
    const lines = this.#body.render(width, Math.max(1, room - 1));
    if (room < 2) return lines;
    if (!this.#body.position) return [...lines, BLANK_LINE];
    const more = this.#parts.preview ? BLANK_LINE : keyHint(this.#host, "page.pageDown", t("more", "更多"));
    return [...lines, rule(width, "faint", more, [span(this.#body.position, "muted")])];
  }

  #empty(): Line {
    if (this.#parts.busy?.()) return BLANK_LINE;
    const text = this.#parts.field?.text ? t("Nothing matches.", "没有匹配项。") : t("Nothing here.", "这里没有内容。");
    return this.#parts.placeholder?.() ?? [span(text, "muted")];
  }
}

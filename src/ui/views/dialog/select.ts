import fuzzysort from "fuzzysort";
import { t } from "../../../core/i18n.ts";
import type { Choice, Question, RichLine, Row } from "../../../core/plugins/ui-api.ts";
import type { KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import { BLANK_LINE, fromRich, type Line, lineText, span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { List } from "../../widgets/list/list.ts";
import { Preview } from "../browse/preview.ts";
import type { Dialog } from "./dialog.ts";
import { Field } from "./field.ts";
import { ListDialog, type ListDialogParts } from "./list-dialog.ts";

type ChoiceRow<T> = Row<T> & Choice<T>;

function plain(line: RichLine | undefined): string {
  return line ? lineText(fromRich(line)) : "";
}

function toRows<T>({ choices, initial }: Question<T>): ChoiceRow<T>[] {
  return choices.map((choice, index) => ({ ...choice, id: String(index), current: choice.value === initial }));
}

/** Best match first. */
function matching<T>(rows: readonly ChoiceRow<T>[], text: string): readonly Row<T>[] {
  if (!text.trim()) return rows;
  const keys = [(row: ChoiceRow<T>) => plain(row.label), (row: ChoiceRow<T>) => plain(row.detail), "keywords"];
  return fuzzysort.go(text, rows, { keys, limit: 0, threshold: 0.2 }).map(({ obj }) => ({ ...obj, current: false }));
}

/** What asking for one choice and for several have in common. */
function questionParts<T>(
  host: UiHost,
  question: Question<T>,
  rows: readonly ChoiceRow<T>[],
  list: List<T>,
): Omit<ListDialogParts<T>, "cancel"> {
  const field = question.filter ? new Field({ placeholder: t("Type to filter", "输入以筛选") }) : undefined;
  const load = question.preview?.bind(question);
  let filter = "";
  list.setRows(rows);
  return {
    title: [span(question.title, "heading")],
    placement: load ? "screen" : "pane",
    body: question.body,
    list,
    field,
    preview: load && new Preview(host, () => list.selected, load),
    update(): void {
      if (!field || field.text === filter) return;
      filter = field.text;
      list.releaseSelection();
      list.setRows(matching(rows, filter));
    },
  };
}

/** Each choice's own key, or its number. Those keys win over any binding, but a filter takes every character. */
class ChoiceKeys<T> {
  readonly #rows = new Map<string, Row<T>>();
  readonly #keys = new Map<string, string>();

  constructor(rows: readonly ChoiceRow<T>[]) {
    for (const [index, row] of rows.entries()) {
      const number = index < 9 ? String(index + 1) : undefined;
      if (number && !this.#rows.has(number)) this.#rows.set(number, row);
      if (row.key) this.#rows.set(row.key, row);
      this.#keys.set(row.id, row.key ?? number ?? " ");
    }
  }

  prefix(row: Row<T>): Line {
    const key = this.#keys.get(row.id);
    return key ? [span(`${key} `, "key")] : BLANK_LINE;
  }

  layer(pick: (row: Row<T>) => void): KeyLayer {
    const entries = [...this.#rows].map(([keys, row]) => ({ id: `choice.${keys}`, keys, row }));
    return {
      context: "choice",
      declared: entries.map(({ id, keys }) => ({ id, keys, title: t(`Pick choice ${keys}`, `选择选项 ${keys}`) })),
      actions: Object.fromEntries(entries.map(({ id, row }) => [id, () => pick(row)])),
    };
  }
}

export function chooseOne<T>(host: UiHost, question: Question<T>, finish: (answer: T | undefined) => void): Dialog {
  const rows = toRows(question);
  // Beside labels that start with a prompt's number, a second number would mislead.
  const numbered = rows.every(({ label, key }) => !key && /^\d+ /.test(plain(label)));
  const keys = new ChoiceKeys(question.filter || numbered ? [] : rows);
  const pick = (row: Row<T> | undefined): void => row && finish(row.value);
  const list: List<T> = new List({ activate: pick, prefix: (row) => keys.prefix(row) });
  return new ListDialog(host, {
    ...questionParts(host, question, rows, list),
    layers: () => [keys.layer(pick)],
    accept: () => pick(list.selected),
    cancel: () => finish(undefined),
  });
}

export function chooseMany<T>(
  host: UiHost,
  question: Question<T> & { ticked?: boolean },
  finish: (answer: T[] | undefined) => void,
): Dialog {
  const rows = toRows(question);
  const ticked = new Set(question.ticked ? rows.map(({ id }) => id) : []);
  const tick = (row: Row<T> | undefined): void => {
    if (row && !ticked.delete(row.id)) ticked.add(row.id);
  };
  const tickAll = (): void => {
    if (ticked.size === rows.length) ticked.clear();
    else for (const { id } of rows) ticked.add(id);
  };
  const list: List<T> = new List({
    activate: tick,
    prefix: ({ id }) => [span("[", "muted"), span(ticked.has(id) ? glyphs.done : " ", "success"), span("] ", "muted")],
  });
  return new ListDialog(host, {
    ...questionParts(host, question, rows, list),
    status: () => t(`${ticked.size} of ${rows.length} ticked`, `已选 ${ticked.size}/${rows.length}`),
    layers: () => [
      { context: "checklist", actions: { "list.tick": () => tick(list.selected), "list.tickAll": tickAll } },
    ],
    accept: () => finish(rows.filter(({ id }) => ticked.has(id)).map(({ value }) => value)),
    cancel: () => finish(undefined),
  });
}

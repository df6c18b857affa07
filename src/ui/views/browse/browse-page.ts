import { labelText, t } from "../../../core/i18n.ts";
import type { Scope } from "../../../core/plugins/scope.ts";
import type { View } from "../../../core/plugins/ui-api.ts";
import type { UiHost } from "../../host.ts";
import { span } from "../../text/line.ts";
import type { Dialog } from "../dialog/dialog.ts";
import { Field } from "../dialog/field.ts";
import { ListDialog } from "../dialog/list-dialog.ts";
import { Preview } from "./preview.ts";
import { ViewList } from "./view-list.ts";

/** A view as a page of its own. */
export function browsePage<T>(host: UiHost, scope: Scope, view: View<T>, search: string, close: () => void): Dialog {
  const content = new ViewList(host, view, close);
  const { list, rows } = content;
  const field = view.search ? new Field({ initial: search, placeholder: t("Search", "搜索") }) : undefined;
  const preview =
    view.preview &&
    new Preview<T>(
      host,
      () => list.selected,
      (value) => view.preview?.(value, scope) ?? [],
    );
  const dialog = new ListDialog(host, {
    title: [span(labelText(view.title), "heading")],
    placement: view.inPane ? "pane" : "screen",
    list,
    field,
    preview,
    update: () => content.want(scope, field?.text),
    busy: () => rows.loading,
    placeholder: () => content.placeholder,
    layers: () => [content.layer()],
    cancel: close,
  });
  return Object.assign(dialog, {
    opening: () => rows.opening,
    refresh: () => rows.invalidate(),
    dispose: () => rows.stop(),
  });
}

import type { KeyBinding } from "timeloom/plugin";
import { bindings } from "./bindings.ts";

/** The default keys of lists, pages, dialogs and side panels. */
export const listKeys: KeyBinding[] = [
  ...bindings("list", {
    "list.up": [["up", "ctrl+p"]],
    "list.down": [["down", "ctrl+n"]],
    "list.pageUp": [["pageup"]],
    "list.pageDown": [["pagedown"]],
    "list.expand": [["right"], 30],
    "list.collapse": [["left"]],
  }),
  // A list without a search field.
  ...bindings("list.plain", {
    "list.up": [["k"]],
    "list.down": [["j"]],
    "list.first": [["home", "g"]],
    "list.last": [["end", "G"]],
    "list.expand": [["l"]],
    "list.collapse": [["h"]],
    "list.toggle": [["space", "enter"]],
  }),
  ...bindings("checklist", { "list.tick": [["space"], 2], "list.tickAll": [["ctrl+a"], 3] }),
  // The text beside a list.
  ...bindings("preview", {
    "page.up": [["shift+up"]],
    "page.down": [["shift+down"]],
    "page.pageUp": [["pageup"]],
    "page.pageDown": [["pagedown"], 40],
    "page.sideBySide": [["ctrl+v"]],
    "preview.zoom": [["ctrl+o"], 41],
  }),
  ...bindings("page", {
    "page.up": [["up", "k"]],
    "page.down": [["down", "j"]],
    "page.pageUp": [["pageup", "b", "ctrl+u"]],
    "page.pageDown": [["pagedown", "space", "ctrl+d"], 10],
    "page.top": [["home", "g"]],
    "page.bottom": [["end", "G"]],
    "page.sideBySide": [["v"], 11],
    "page.copy": [["y"], 12],
    "page.find": [["/", "ctrl+f", "、"], 13],
    "page.findNext": [["n"], 9],
    "page.findPrevious": [["N"]],
    "preview.zoom": [["ctrl+o"]],
    "dialog.cancel": [["q", "enter"]],
  }),
  ...bindings("dialog", {
    "dialog.accept": [["enter"], 1],
    "dialog.cancel": [["escape", "ctrl+c"], 20],
    "dialog.newline": [["ctrl+j", "shift+enter", "alt+enter"], 4],
  }),
  ...bindings("approval", {
    "approval.once": [["1"]],
    "approval.session": [["2"]],
    "approval.always": [["3"]],
    "approval.explain": [["4"]],
    "approval.refuse": [["escape", "5", "ctrl+c"], 2],
  }),
  // A question that the agent asked while the user may be typing.
  ...bindings("question", { "dialog.focus": [["tab"], 0], "dialog.leave": [["shift+tab"]] }),
  ...bindings("panel", { "panel.leave": [["escape", "q", "ctrl+c"], 20] }),
];

import { t } from "../../core/i18n.ts";
import type { SessionStatus } from "../../core/plugins/scope.ts";
import type { Border } from "../terminal/screen.ts";
import { joinLines, type Line, lineWidth, type Span, span } from "../text/line.ts";
import { glyphs } from "../theme/glyphs.ts";
import type { Pane } from "./pane.ts";

export function separator(): Span {
  return span(` ${glyphs.dot} `, "faint");
}

/** Each state has its own symbol, so that colour is never the only sign. */
export function stateMark(state: SessionStatus, spinner: () => string): Span | undefined {
  switch (state) {
    case "running":
      return span(spinner(), "accent");
    case "waiting":
      return span(glyphs.waiting, "warning bold");
    case "failed":
      return span(glyphs.failed, "error");
    case "done":
      return span(glyphs.done, "success");
    case "idle":
      return undefined;
  }
}

export function stateName(state: SessionStatus): string {
  return {
    idle: "",
    running: t("running", "运行中"),
    waiting: t("waiting", "等待回应"),
    done: t("done", "已完成"),
    failed: t("failed", "失败"),
  }[state];
}

/** As many of the parts as fit, in their order. */
export function fitting(parts: readonly Line[], width: number): Line {
  const kept: Line[] = [];
  let room = width + 3;
  for (const part of parts) {
    const cells = lineWidth(part) + 3;
    if (cells > room) continue;
    room -= cells;
    kept.push(part);
  }
  return joinLines(kept, separator());
}

export interface PaneLooks {
  focused: boolean;
  /** Its number, if its tab has several panes. */
  number: number | undefined;
  /** How many of those the screen leaves out. */
  unseen: number;
  status: readonly Line[];
  width: number;
  spinner(): string;
}

/** A pane's frame: its name and state along the top, and the status line along the bottom. */
export function paneBorder(pane: Pane, { focused, number, unseen, status, width, spinner }: PaneLooks): Border {
  const { state } = pane;
  const mark = stateMark(state, spinner);
  const badges: Line[] = [];
  if (mark) badges.push([span(`${mark.text} ${stateName(state)}`, mark.style)]);
  if (unseen > 0) badges.push([span(t(`zoomed, ${unseen} more`, `已放大，另有 ${unseen} 个`), "muted")]);
  const label = focused ? span(`[${number}] `, "accent") : span(`${number} `, "muted");
  return {
    // Among several panes the focus must stay plain to see, also when all of them wait.
    style: state === "waiting" && !(focused && number) ? "warning" : focused ? "borderFocused" : "border",
    title: [...(number ? [label] : []), span(pane.name, focused ? "bold" : "muted")],
    badge: joinLines(badges, separator()),
    footer: fitting(status, width - 6),
  };
}

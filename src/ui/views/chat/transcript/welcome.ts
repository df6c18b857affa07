import { homedir } from "node:os";
import { t } from "../../../../core/i18n.ts";
import type { Scope } from "../../../../core/plugins/scope.ts";
import type { UiHost } from "../../../host.ts";
import { BLANK_LINE, centre, type Line, lineWidth, pad, spaces, span, truncate } from "../../../text/line.ts";
import { textWidth } from "../../../text/width.ts";
import { glyphs } from "../../../theme/glyphs.ts";

type Tip = [keys: string | undefined, text: string];

/** What an empty session shows. It is laid out once, and not again for each key of the first prompt. */
export class Welcome {
  #looks = "";
  #lines: Line[] = [];

  /** Exactly `height` rows. The keys are the user's own, and whatever does not fit is left out. */
  render({ workspace }: Scope, host: UiHost, width: number, height: number): Line[] {
    const tips = tipsFor(host);
    const looks = [workspace, width, height, glyphs.horizontal, textWidth("●"), tips].join();
    if (looks !== this.#looks) this.#lines = layOut(workspace, tips, width, height);
    this.#looks = looks;
    return this.#lines;
  }
}

function layOut(workspace: string, keyTips: readonly Tip[], width: number, height: number): Line[] {
  const home = homedir();
  const folder = `${workspace}/`.startsWith(`${home}/`) ? `~${workspace.slice(home.length)}` : workspace;
  const title = [centre([span("Timeloom", "heading")], width), centre([span(folder, "muted")], width)];
  const pictured = [...block(loom(), width), BLANK_LINE, ...title];
  const tips = [BLANK_LINE, ...block(tipLines(keyTips), width)];
  const lines = [[...pictured, ...tips], [...title, ...tips], title].find(({ length }) => length <= height) ?? [];
  const top = Math.floor((height - lines.length) / 2);
  return Array.from({ length: height }, (_, y) => lines[y - top] ?? BLANK_LINE);
}

/** A timeline with a branch that is merged home, and one that was left. */
function loom(): Line[] {
  const { filled, hollow, topLeft, topRight, bottomLeft, teeUp, teeDown } = glyphs;
  const thread = glyphs.horizontal.repeat(2);
  const along = (...knots: string[]): string => knots.join(thread);
  return [
    [spaces(6), span(along(topLeft, filled, filled, topRight), "key")],
    [span(along(filled, filled, teeUp, filled, teeDown, teeUp, filled, filled), "accent")],
    [spaces(12), span(along(bottomLeft, hollow, hollow), "faint")],
  ];
}

function tipsFor(host: UiHost): Tip[] {
  return [
    ["/  @  !", t("commands, files, your shell", "命令、文件、shell 命令")],
    [host.keysFor("rewind.menu"), t("rewind code and conversation", "回退代码和对话")],
    [host.keysFor("pane.splitRight"), t("try another way, side by side", "并排尝试另一种做法")],
    [host.keysFor("panel.left"), t("the session tree", "会话树")],
    [host.keysFor("panel.right"), t("the checkpoints", "检查点列表")],
    [host.keysFor("editor.newline"), t("new line", "换行")],
    [host.keysFor("help"), t("every key and command", "全部按键和命令")],
  ];
}

function tipLines(tips: readonly Tip[]): Line[] {
  const column = Math.max(...tips.map(([keys = ""]) => textWidth(keys)));
  return tips.flatMap(([keys, text]) =>
    keys ? [[...pad([span(keys, "key")], column), spaces(3), span(text, "muted")]] : [],
  );
}

/** Centres lines that stay aligned with each other. */
function block(lines: Line[], width: number): Line[] {
  const indent = spaces(Math.floor((width - Math.max(...lines.map(lineWidth))) / 2));
  return lines.map((line) => truncate([indent, ...line], width));
}

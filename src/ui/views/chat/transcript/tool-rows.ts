import type { LiveCall } from "../../../../core/agent/live.ts";
import { describeError } from "../../../../core/errors.ts";
import { formatDuration, oneLine } from "../../../../core/format.ts";
import { plural, t } from "../../../../core/i18n.ts";
import type { ToolRenderer } from "../../../../core/plugins/ui-api.ts";
import { type ToolInput, textOf } from "../../../../core/session/content.ts";
import type { SessionNode } from "../../../../core/session/nodes.ts";
import { fromRich, type Line, lineWidth, spaces, span, truncate } from "../../../text/line.ts";
import { expandTabs } from "../../../text/width.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { parseDiff } from "../../../widgets/diff/parse.ts";
import { countLines } from "../../../widgets/editor/draft.ts";
import { highlightCode } from "../../../widgets/markdown/highlight.ts";
import { concatRows, type Row, type Rows, row, withMargin, wrapRows } from "../../../widgets/rows.ts";
import { withEnding } from "./endings.ts";
import { diffLibrary } from "./libraries.ts";
import { type Frame, foldSign, heading, moreLines } from "./prose.ts";

/** How much output is shown unasked: of a failure, of the user's own command, and of a call that is running. */
const SHOWN_LINES = { failure: 3, own: 20, live: 6 };
const SIDE_BY_SIDE_FROM = 150;

export interface FinishedCall {
  result: SessionNode<"result">;
  /** Undefined for a `!command`, which the prompt above it already shows. */
  input: ToolInput | undefined;
  renderer: ToolRenderer | undefined;
}

export function resultRows(call: FinishedCall, frame: Frame): Rows {
  const { result, input } = call;
  const { width, open } = frame;
  const output = result.body.shown ?? withEnding(textOf(result.body.content).trimEnd());
  if (!input) {
    const text = open ? wrapRows([span(output)], width - 4) : excerpt(output, SHOWN_LINES.own, width - 4);
    return barred(result.body.output ? [...text, ...wrapRows(cutNote(), width - 4)] : text);
  }
  const head = callHeading(foldSign(open), result, outcome(result, output), width);
  const custom = rendered(call, input, frame);
  if (custom.length > 0) return concatRows([[head], withMargin(custom, [spaces(2)])]);
  if (!open) return result.isError ? concatRows([[head], barred(failure(output, width - 4))]) : [head];
  const { diff } = result.body;
  if (!diff) {
    const text = wrapRows([span(output, "muted")], width - 4);
    return concatRows([[head], barred([...inputRows(input, result.title, width - 4), ...text])]);
  }
  const changes = diffLibrary()?.renderDiff(diff, width - 2, { bare: true, sideBySide: width >= SIDE_BY_SIDE_FROM });
  return concatRows([[head], withMargin(changes ?? [], [spaces(2)])]);
}

export function liveCallRows(call: LiveCall, spinner: () => string, own: boolean, width: number): Rows {
  const elapsed = Date.now() - call.startedAt;
  const sign = call.waiting ? span(`${glyphs.waiting} `, "warning") : span(`${spinner()} `, "accent");
  const state = call.waiting ? t("waits for approval", "等待批准") : elapsed >= 2000 ? formatDuration(elapsed) : "";
  const title = { tool: call.tool, title: oneLine(call.title) };
  const head = callHeading([sign], title, [span(` ${state}`, call.waiting ? "warning" : "faint")], width);
  const lines = call.output.trim() ? call.output.trimEnd().split(/\r?\n/) : [];
  // A progress bar redraws its line after a carriage return, and only its newest state matters.
  const newest = lines.slice(-(own ? SHOWN_LINES.own : SHOWN_LINES.live)).map((line) => line.split("\r").at(-1) ?? "");
  const output = barred(newest.map((line) => row(...truncate([span(expandTabs(line), "muted")], width - 4))));
  return own ? output : concatRows([[head], output]);
}

/** The title gives way, so that the outcome is always seen. */
function callHeading(sign: Line, { tool, title }: { tool: string; title: string }, end: Line, width: number): Row {
  const name = [span(tool, "bold"), span(title && ` ${title}`)];
  return heading(sign, [...truncate(name, width - 2 - lineWidth(end)), ...end], width);
}

function cutNote(): Line {
  return [span(t("cut, see /output", "已截断，见 /output"), "faint")];
}

function outcome({ isError, body }: SessionNode<"result">, output: string): Line {
  const done = isError ? span(` ${glyphs.failed}`, "error") : span(` ${glyphs.done}`, "success");
  if (body.output) return [done, spaces(1), ...cutNote()];
  if (isError) return [done];
  if (body.diff) {
    const kinds = parseDiff(body.diff).map(({ kind }) => kind);
    const count = (kind: "added" | "removed", sign: string): Line => {
      const lines = kinds.filter((other) => other === kind).length;
      return lines > 0 ? [span(` ${sign}${lines}`, kind)] : [];
    };
    return [...count("added", "+"), ...count("removed", "-"), done];
  }
  if (body.content.some(({ type }) => type === "image")) return [done, span(t(" image", " 图片"), "faint")];
  const lines = countLines(output);
  return lines > 1 ? [done, span(t(` ${plural(lines, "line")}`, ` ${lines} 行`), "faint")] : [done];
}

function rendered({ renderer, result }: FinishedCall, input: ToolInput, { width, open }: Frame): Row[] {
  try {
    const lines = renderer?.render({ input, result, expanded: open }) ?? [];
    return lines.flatMap((line) => wrapRows(fromRich(line), width - 2));
  } catch (error) {
    const reason = describeError(error);
    const message = t(`The renderer for ${result.tool} failed: ${reason}`, `${result.tool} 的渲染器出错：${reason}`);
    return wrapRows([span(open ? `${message}\n${textOf(result.body.content)}` : message, "warning")], width - 2);
  }
}

/** The arguments that the title does not already show. */
function inputRows(input: ToolInput, title: string, width: number): Row[] {
  return Object.entries(input).flatMap(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const inTitle = title !== "" && text.endsWith(title) && title.length < width - 24;
    if (inTitle && (text === title || name !== "command")) return [];
    if (name !== "command") return wrapRows([span(`${name}: `, "faint"), span(text)], width);
    const lines = highlightCode(text, "bash");
    return lines.flatMap((line, index) => wrapRows([span(index === 0 ? "$ " : "", "faint"), ...line], width));
  });
}

/** A short message is shown whole. Of a command's long output, the end says what went wrong. */
function failure(output: string, width: number): Row[] {
  const lines = output.split(/\r?\n/).filter((line) => line.trim());
  const last = lines.slice(-SHOWN_LINES.failure);
  const text = last.map((line) => oneLine(line, Math.floor((width * SHOWN_LINES.failure) / last.length))).join("\n");
  const hidden = lines.length - last.length;
  return [...(hidden > 0 ? [moreLines(hidden)] : []), ...wrapRows([span(text, "error")], width)];
}

/** Both ends of a long output. */
function excerpt(output: string, most: number, width: number): Row[] {
  const lines = output.split(/\r?\n/);
  const wrapped = (part: string[]): Row[] => part.flatMap((line) => wrapRows(truncate([span(line)], width * 4), width));
  if (lines.length <= most + 1) return wrapped(lines);
  return [...wrapped(lines.slice(0, most / 2)), moreLines(lines.length - most), ...wrapped(lines.slice(-most / 2))];
}

function barred(rows: Rows): Rows {
  const bar = [spaces(2), span(`${glyphs.vertical} `, "border")];
  return withMargin(rows, bar, bar);
}

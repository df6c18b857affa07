import type { Live } from "../../../core/agent/live.ts";
import type { Runner } from "../../../core/agent/runner.ts";
import { formatDuration, oneLine } from "../../../core/format.ts";
import { t } from "../../../core/i18n.ts";
import type { UiHost } from "../../host.ts";
import { BLANK_LINE, type Line, spaces, span, spread } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";

// What stands between the transcript and the input: the queue, and what the agent is doing.

const QUEUE_ROWS = 3;
/** A turn shorter than this was over before anyone wondered how long it took. */
const LONG_TURN_MS = 10_000;

export function activityLabel({ live, status, lastTurn }: Runner, host: UiHost): Line {
  if (!live) {
    if (lastTurn?.ended !== "done" || lastTurn.durationMs < LONG_TURN_MS) return BLANK_LINE;
    const time = formatDuration(lastTurn.durationMs);
    return [span(t(`${glyphs.done} Done in ${time}`, `${glyphs.done} 完成，用时 ${time}`), "faint")];
  }
  if (status === "waiting") return [span(`${glyphs.waiting} ${t("Waiting for you", "等待你的回应")}`, "warning")];
  const elapsed = Date.now() - live.startedAt;
  const time = elapsed >= 1000 ? [span(` ${formatDuration(elapsed)}`, "muted")] : [];
  return [span(`${host.spinner()} ${doing(live)}`, "accent"), ...time];
}

function doing({ activity, retry, calls, writing, text, thinking }: Live): string {
  const [call] = calls.values();
  if (activity) return activity;
  if (retry) return t("Waiting to retry", "等待重试");
  if (call) return t(`Running ${call.tool}`, `正在运行 ${call.tool}`);
  if (writing) return t(`Preparing ${writing}`, `正在准备 ${writing}`);
  if (text) return t("Replying", "正在回复");
  return thinking ? t("Thinking", "正在思考") : t("Working", "正在处理");
}

export function queueLines(waiting: readonly string[], host: UiHost, width: number, maxRows: number): Line[] {
  const shown = waiting.slice(0, Math.min(QUEUE_ROWS, maxRows));
  const hidden = waiting.length - shown.length;
  return shown.map((text, index) => {
    const keys = index === 0 && host.keysFor("chat.takeBack");
    const hint = keys ? [span(keys, "key"), span(t(" edit ", " 修改 "), "faint")] : BLANK_LINE;
    const more = hidden > 0 && index === shown.length - 1 ? [span(`+${hidden} `, "muted")] : hint;
    const label = span(`${glyphs.hollow} ${t("Queued", "排队中")} `, "warning");
    return spread([spaces(1), label, span(oneLine(text, width), "muted")], more, width);
  });
}

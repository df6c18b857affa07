import type { Live } from "../../../../core/agent/live.ts";
import type { Runner } from "../../../../core/agent/runner.ts";
import { t } from "../../../../core/i18n.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { BLANK_ROW, concatRows, type Rows } from "../../../widgets/rows.ts";
import { type Frame, interruptedRows, noticeRows, type Prose, promptRows, replyRows } from "./prose.ts";
import { liveCallRows } from "./tool-rows.ts";

export interface LiveFrame extends Frame {
  prose: Prose;
  spinner(): string;
}

/** What the running turn has not logged yet. It is laid out as its nodes will be, so nothing jumps when they are. */
export function liveRows(live: Live, ownCommand: boolean, frame: LiveFrame): Rows {
  const { width, spinner } = frame;
  const parts = [
    live.prompt === undefined ? [] : promptRows(live.prompt, 0, frame),
    replyRows(live, frame.prose, frame),
    concatRows([...live.calls.values()].map((call) => liveCallRows(call, spinner, ownCommand, width))),
    live.retry ? retryRows(live.retry, width) : [],
  ];
  const shown = parts.filter((rows) => rows.length > 0);
  return concatRows(shown.flatMap((rows, index) => (index > 0 ? [[BLANK_ROW], rows] : [rows])));
}

/** How the last turn ended, unless it ended well or its last node already says so. */
export function endingRows({ lastTurn, session }: Runner, width: number): Rows {
  const last = session.path().at(-1);
  switch (lastTurn?.ended) {
    case "failed":
      return noticeRows(glyphs.failed, lastTurn.error ?? "", "error", width);
    case "interrupted":
      return last?.kind === "reply" && last.stop === "interrupted" ? [] : interruptedRows(width);
    case "maxTurns": {
      const message = t(
        "Stopped at the limit that --max-turns set.\nSend another prompt to go on.",
        "已达到 --max-turns 设定的上限。\n再发送一条提示词即可继续。",
      );
      return noticeRows(glyphs.hollow, message, "warning", width);
    }
    default:
      return [];
  }
}

function retryRows({ attempt, maxAttempts, at, reason }: NonNullable<Live["retry"]>, width: number): Rows {
  const seconds = Math.ceil((at - Date.now()) / 1000);
  const when = seconds > 0 ? t(`Retrying in ${seconds}s`, `${seconds} 秒后重试`) : t("Retrying", "正在重试");
  const count = t(` (attempt ${attempt} of ${maxAttempts})`, `（第 ${attempt} 次，共 ${maxAttempts} 次）`);
  return noticeRows(glyphs.waiting, `${reason}\n${when}${count}`, "warning", width);
}

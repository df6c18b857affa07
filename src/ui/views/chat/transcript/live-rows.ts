import type { Live } from "../../../../core/agent/live.ts";
import { t } from "../../../../core/i18n.ts";
import { BLANK_ROW, concatRows, type Rows } from "../../../widgets/rows.ts";
import { noticeRows } from "./notices.ts";
import type { PacedText } from "./paced-text.ts";
import { type Frame, type Prose, promptRows, replyRows } from "./prose.ts";
import { liveCallRows } from "./tool-rows.ts";

export interface LiveFrame extends Frame {
  prose: Prose;
  paced: PacedText;
  spinner(): string;
}

/** What the running turn has not logged yet. It is laid out as its nodes will be, so nothing jumps when they are. */
export function liveRows(live: Live, ownCommand: boolean, frame: LiveFrame): Rows {
  const { width, spinner } = frame;
  const parts = [
    live.prompt === undefined ? [] : promptRows(live.prompt, 0, frame),
    frame.paced.rows(live.text, (text) => replyRows({ thinking: live.thinking, text }, frame.prose, frame)),
    concatRows([...live.calls.values()].map((call) => liveCallRows(call, spinner, ownCommand, width))),
    live.retry ? retryRows(live.retry, width) : [],
  ];
  const shown = parts.filter((rows) => rows.length > 0);
  return concatRows(shown.flatMap((rows, index) => (index > 0 ? [[BLANK_ROW], rows] : [rows])));
}

function retryRows({ attempt, maxAttempts, at, reason }: NonNullable<Live["retry"]>, width: number): Rows {
  const seconds = Math.ceil((at - Date.now()) / 1000);
  const when = seconds > 0 ? t(`Retrying in ${seconds}s`, `${seconds} 秒后重试`) : t("Retrying", "正在重试");
  const count = t(` (attempt ${attempt} of ${maxAttempts})`, `（第 ${attempt} 次，共 ${maxAttempts} 次）`);
  return noticeRows({ message: `${reason}\n${when}${count}`, tone: "warning" }, width);
}

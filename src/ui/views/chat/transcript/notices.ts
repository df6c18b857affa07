import { oneLine } from "../../../../core/format.ts";
import { t } from "../../../../core/i18n.ts";
import type { TurnResult } from "../../../../core/plugins/scope.ts";
import type { Tone } from "../../../../core/plugins/ui-api.ts";
import type { NodeId, SessionNode } from "../../../../core/session/nodes.ts";
import type { Sequence } from "../../../../core/session/shelved-list.ts";
import { span } from "../../../text/line.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { concatRows, type Rows, withMargin, wrapRows } from "../../../widgets/rows.ts";

const KEPT_AT_ONE_NODE = 50;
const LONGEST_NOTICE = 100_000;

export interface Notice {
  message: string;
  tone?: Tone | undefined;
}

/** Messages from the program, each under the node that was newest when it came. They are not logged. */
export class Notices {
  readonly #after = new Map<NodeId | null, { notices: Notice[]; rows?: Rows | undefined }>();

  add(node: NodeId | null, notice: Notice): void {
    const earlier = this.#after.get(node)?.notices ?? [];
    this.#after.set(node, { notices: [...earlier, notice].slice(-KEPT_AT_ONE_NODE) });
  }

  /** After a move back to `node`, what was said there the first time is out of date. */
  clear(node: NodeId | null): void {
    this.#after.delete(node);
  }

  dropLayouts(): void {
    for (const group of this.#after.values()) group.rows = undefined;
  }

  rows(node: NodeId | null, width: number): Rows {
    const group = this.#after.get(node);
    if (!group) return [];
    group.rows ??= concatRows(group.notices.map((notice) => noticeRows(notice, width)));
    return group.rows;
  }
}

/** The first line of a warning or an error is the matter, and the others say what to do. */
export function noticeRows({ message, tone }: Notice, width: number): Rows {
  const signs: Partial<Record<Tone, string>> = { error: glyphs.failed, warning: glyphs.waiting, success: glyphs.done };
  const sign = tone && signs[tone];
  const [first = "", ...rest] = message.slice(0, LONGEST_NOTICE).trimEnd().split("\n");
  const text = [span(first, tone), ...rest.map((line) => span(`\n${line}`, sign ? undefined : tone))];
  return withMargin(wrapRows(text, width - 2), [span(`${sign ?? glyphs.hollow} `, tone ?? "muted")]);
}

export function interrupted(): Notice {
  return { message: t("Interrupted", "已中断"), tone: "muted" };
}

/** How a turn ended, unless it ended well or its last node already says so. */
export function endingOf({ ended, error = "" }: TurnResult, last: SessionNode | undefined): Notice | undefined {
  switch (ended) {
    case "failed":
      return { message: error, tone: "error" };
    case "interrupted":
      return last?.kind === "reply" && last.stop === "interrupted" ? undefined : interrupted();
    case "maxTurns": {
      const message = t(
        "Stopped at the limit that --max-turns set.\nSend another prompt to go on.",
        "已达到 --max-turns 设定的上限。\n再发送一条提示词即可继续。",
      );
      return { message, tone: "warning" };
    }
    case "done":
      return undefined;
  }
}

/** The first call of a conversation's last reply that has no result, as when its process was killed. */
export function unfinishedCall(path: Sequence<SessionNode>): Notice | undefined {
  const last = path.findLastIndex(({ kind }) => kind !== "result" && kind !== "data");
  const [reply, ...after] = path.slice(Math.max(0, last));
  if (reply?.kind !== "reply" || reply.stop !== "tool_use") return undefined;
  const answered = new Set(after.map((node) => node.kind === "result" && node.toolUseId));
  const call = reply.body.content.filter((block) => block.type === "tool_use").find(({ id }) => !answered.has(id));
  if (!call) return undefined;
  const name = oneLine(`${call.name} ${Object.values(call.input).find((value) => typeof value === "string") ?? ""}`);
  const message = t(
    `The session stopped during this call: ${name}\nIt may have run in part. /rewind shows what changed.`,
    `会话在这次调用期间中止：${name}\n它可能已执行了一部分，可用 /rewind 查看改动。`,
  );
  return { message, tone: "warning" };
}

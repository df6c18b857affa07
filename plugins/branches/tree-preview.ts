import {
  type Content,
  formatAge,
  formatCost,
  oneLine,
  type RichLine,
  type Scope,
  statLine,
  t,
  textOf,
} from "timeloom/plugin";
import type { TreeItem } from "./tree.ts";

const LAST_MESSAGES = 6;
const MESSAGE_CHARACTERS = 400;

/** What a branch is, and how its conversation ends. */
export async function describeBranch({ branch, tip }: TreeItem, scope: Scope): Promise<Content> {
  const session = branch.open?.session ?? scope.sessions.read(branch.id);
  const timeline = branch.open?.timeline ?? scope.timeline.of(session);
  const stat = tip || branch.kind === "subagent" ? [] : statLine(await timeline.branchStat());
  const status = {
    idle: t("open", "已打开"),
    running: t("running", "运行中"),
    waiting: t("waiting for you", "等待你的回应"),
    done: t("done", "已完成"),
    failed: t("failed", "失败"),
    closed: t("closed", "未打开"),
  }[branch.open?.status ?? "closed"];
  const state = tip ? t("a path that a rewind left", "回退后留下的路径") : status;
  const fact = (name: string, ...value: Exclude<RichLine, string>): RichLine => [
    { text: name, tone: "muted" },
    ...value,
  ];
  const said = session.path(tip ? tip.head : session.head).filter(({ kind }) => kind === "prompt" || kind === "reply");
  const last = said.slice(-LAST_MESSAGES);
  // A reply is not shown without its prompt.
  const asked = last[0]?.kind === "reply" && said.slice(0, -LAST_MESSAGES).findLast(({ kind }) => kind === "prompt");
  const messages = (asked ? [asked, ...last] : last).flatMap((node): RichLine[] => {
    if (node.kind === "prompt") return ["", [{ text: `› ${node.title}`, tone: "accent", bold: true }]];
    const text = node.kind === "reply" ? oneLine(textOf(node.body.content), MESSAGE_CHARACTERS) : "";
    return text ? [text] : [];
  });
  return [
    fact(t("State    ", "状态    "), `${state} · ${formatAge(tip?.at ?? branch.updatedAt)}`),
    fact(t("Session  ", "会话    "), branch.id.slice(0, 8)),
    fact(t("Folder   ", "文件夹  "), branch.workspace),
    ...(stat.length > 0 ? [fact(t("Changes  ", "改动    "), ...stat)] : []),
    ...(branch.cost > 0 ? [fact(t("Cost     ", "费用    "), formatCost(branch.cost))] : []),
    ...messages,
  ];
}

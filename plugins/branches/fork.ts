import { homedir } from "node:os";
import {
  type CommandOutput,
  type Point,
  refillDraft,
  type Scope,
  splitArguments,
  t,
  UsageError,
  UserError,
} from "timeloom/plugin";

const PLACES = new Map<string, BranchRequest["where"]>([
  ["--split", "right"],
  ["--below", "below"],
  ["--tab", "tab"],
  ["--worktree", "here"],
]);

export interface BranchRequest {
  name?: string | undefined;
  at?: Point | undefined;
  /** Where it opens, in a folder of its own. Without this it takes over the pane and shares the folder. */
  where?: "here" | "right" | "below" | "tab" | undefined;
}

function parse(args: string, scope: Scope): BranchRequest {
  const request: BranchRequest = {};
  const name: string[] = [];
  const rest = splitArguments(args);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const point = word === "--at" ? rest.shift() : undefined;
    if (point) request.at = scope.timeline.point(point);
    else if (PLACES.has(word)) request.where = PLACES.get(word);
    else if (!word.startsWith("--")) name.push(word);
    else {
      throw new UsageError(
        t(`${word} is not an option of /branch, or lacks its value.`, `${word} 不是 /branch 的选项，或缺少取值。`),
        t("Its options: ", "可用选项：") + [...PLACES.keys(), "--at <checkpoint>"].join(", "),
      );
    }
  }
  // Only a folder of its own can hold the files as they were.
  return { ...request, name: name.join(" ") || undefined, where: request.where ?? (request.at && "here") };
}

/** Forks `source`, and shows the branch in or beside the pane of `viewer`. */
export async function openBranch(viewer: Scope, source: Scope, request: BranchRequest): Promise<CommandOutput> {
  const { name, at, where } = request;
  const { ui } = viewer;
  if (!where && (source.status === "running" || source.status === "waiting")) {
    throw new UserError(
      t("The agent is still at work in this folder.", "智能体仍在此文件夹中工作。"),
      t(
        "Wait for it, or use /branch --split for a folder of its own.",
        "请等待其完成，或用 /branch --split 使用独立文件夹。",
      ),
    );
  }
  const fork = (): Promise<Scope> => source.fork({ name, at, ownFolder: where !== undefined });
  const branch = await (ui ? ui.progress(t("Forking", "正在创建分支"), fork) : fork());
  const home = `${homedir()}/`;
  const folder =
    ui && branch.workspace.startsWith(home) ? `~/${branch.workspace.slice(home.length)}` : branch.workspace;
  const message = [
    t(`Branch: ${branch.id}`, `新分支：${branch.id}`) + (name ? ` (${name})` : ""),
    t(`Original: ${source.id}`, `原会话：${source.id}`),
    where
      ? t(`Folder: ${folder}`, `文件夹：${folder}`)
      : t("/resume with that id goes back.", "用 /resume 加该 ID 即可返回。"),
  ].join("\n");
  if (!ui) {
    await branch.timeline.folder?.prepared;
    return message;
  }
  ui.open(branch, where ?? "here");
  branch.notify(message);
  const prompt = at?.kind === "prompt" ? source.session.node(at.id) : undefined;
  if (prompt?.kind === "prompt") refillDraft(branch, prompt.body.text);
  return undefined;
}

export function branchCommand(args: string, scope: Scope): Promise<CommandOutput> {
  return openBranch(scope, scope, parse(args, scope));
}

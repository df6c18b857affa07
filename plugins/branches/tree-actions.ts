import { type CommandOutput, offerReturn, type Scope, sessionLabel, t } from "timeloom/plugin";
import { compareCommand, compareWith } from "./compare.ts";
import { openShell, removeFolder } from "./folder.ts";
import { openBranch } from "./fork.ts";
import { mergeBranch, mergeCommand } from "./merge.ts";
import type { TreeItem } from "./tree.ts";

type Handler = (item: TreeItem, scope: Scope) => Promise<CommandOutput> | Promise<void> | void;

async function openItem({ branch, tip }: TreeItem, scope: Scope, where: "here" | "right"): Promise<void> {
  const subagent = branch.kind === "subagent";
  // /resume knows what to offer when another terminal has the session.
  if (where === "here" && !branch.open && !subagent) await scope.command("resume", branch.id);
  else scope.ui?.open(await scope.sessions.open(branch.id, { readOnly: subagent }), where);
  const shown = scope.sessions.opened.find(({ id }) => id === branch.id);
  if (!shown?.ui) return;
  await offerReturn(shown);
  if (tip) await shown.command("rewind", tip.id);
}

/** What the keys of the session tree do. A string is shown as a notice. */
export const handlers = {
  open: (item, scope) => openItem(item, scope, "here"),
  split: (item, scope) => openItem(item, scope, "right"),
  async fork({ branch, tip }, scope): Promise<void> {
    const source = branch.open ?? (await scope.sessions.open(branch.id));
    try {
      await openBranch(scope, source, { at: tip, where: "right" });
    } finally {
      if (!branch.open) await source.close();
    }
  },
  compare: ({ branch }, scope) => (branch.id === scope.id ? compareCommand("", scope) : compareWith(scope, branch)),
  merge: ({ branch }, scope) => (branch.id === scope.id ? mergeCommand("", scope) : mergeBranch(scope, branch)),
  async rename({ branch }, scope): Promise<void> {
    const name = await scope.ui?.input({ title: t("Name the branch", "为分支命名"), initial: branch.meta.name ?? "" });
    if (name?.trim()) scope.sessions.update(branch.id, { name: name.trim() });
  },
  async archive({ branch }, scope): Promise<string> {
    scope.sessions.update(branch.id, { archived: true });
    branch.open?.ui?.close();
    await branch.open?.close();
    const back = `/resume ${branch.id.slice(0, 8)}`;
    return t(
      `Archived “${sessionLabel(branch)}”. ${back} opens it again.`,
      `已归档“${sessionLabel(branch)}”。可用 ${back} 重新打开。`,
    );
  },
  shell: ({ branch }, scope) => openShell(scope, branch),
  removeFolder: ({ branch }, scope) => removeFolder(scope, branch),
} satisfies Record<string, Handler>;

import type { Runner } from "../core/agent/runner.ts";
import { UsageError, UserError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import type { Runtime } from "../core/runtime/runtime.ts";
import { SessionBusyError } from "../core/session/log-file.ts";
import { linksPullRequest } from "../core/session/pull-requests.ts";
import type { MainFlags } from "./flags.ts";

/** The stored session that the flags ask for, if they ask for one. */
export function storedSession({ sessions, interactive }: Runtime, flags: MainFlags): string | undefined {
  const { fromPr, resume } = flags;
  if (flags.continue) return sessions.catalogue.newest({ headless: !interactive });
  if (typeof resume === "string") return sessions.catalogue.resolve(resume);
  if (resume)
    throw new UsageError(
      t("With --print, --resume needs an id or a name.", "与 --print 同用时，--resume 需要 ID 或名称。"),
    );
  if (fromPr === undefined) return undefined;
  // A number means this project's pull request; an address says whose it is.
  const linked = sessions.list({ all: fromPr.includes("/") }).find(({ meta }) => linksPullRequest(meta, fromPr));
  if (linked) return linked.id;
  throw new UserError(
    t(`No session is linked to pull request ${fromPr}.`, `没有与 Pull Request ${fromPr} 关联的会话。`),
    t("Link one with /pr in that session.", "可在相应会话中用 /pr 建立关联。"),
  );
}

/** Opens the stored session `id`, a branch of it, or a new session, as the flags say. */
export async function openSession(runtime: Runtime, id: string | undefined, flags: MainFlags): Promise<Runner> {
  const { model, effort, worktree, sessionId } = flags;
  const given = flags.name ?? (typeof worktree === "string" ? worktree : undefined);
  const name = given && runtime.clean(given);
  const forks = id !== undefined && (flags.forkSession || worktree !== undefined);
  if (flags.forkSession && !forks) {
    throw new UsageError(
      t("--fork-session goes with --continue or --resume.", "--fork-session 需与 --continue 或 --resume 同用。"),
    );
  }
  if (sessionId && id !== undefined && !forks) {
    throw new UsageError(
      t(
        "To resume under a new --session-id, add --fork-session.",
        "要以新的 --session-id 恢复，请加上 --fork-session。",
      ),
    );
  }

  let runner: Runner;
  if (id === undefined) {
    runner = await runtime.sessions.create({ id: sessionId, meta: name ? { name } : undefined });
    if (worktree) await runner.timeline.moveToOwnFolder();
  } else if (forks) runner = await forkOf(runtime, id, { id: sessionId, name, ownFolder: worktree !== undefined });
  else runner = await runtime.sessions.open(id);

  if (name && runner.session.meta.name !== name) runner.session.setMeta({ name });
  if (model && runner.session.meta.model !== model) runner.model = model;
  if (effort && runner.session.meta.effort !== effort) runner.effort = effort;
  if (forks)
    runtime.notify(t(`New branch: ${runner.id}\nOriginal session: ${id}`, `新分支：${runner.id}\n原会话：${id}`));
  if (runner.workspace !== runtime.options.folder) {
    runtime.notify(t(`This session works in ${runner.workspace}`, `该会话的工作区是 ${runner.workspace}`));
  }
  return runner;
}

/** A session that is open elsewhere can still be forked, from what its log says. */
async function forkOf({ sessions }: Runtime, id: string, options: Parameters<Runner["fork"]>[0]): Promise<Runner> {
  const original = await sessions.open(id).catch((error: unknown) => {
    if (error instanceof SessionBusyError) return sessions.open(id, { readOnly: true });
    throw error;
  });
  try {
    return await original.fork(options);
  } finally {
    await original.close();
  }
}

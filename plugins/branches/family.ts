import { indexRow, type Scope, type SessionSummary, type Timeline, t, UserError } from "timeloom/plugin";

/** A session as the tree and the commands know it, whether it is open or not. */
export type Member = Omit<SessionSummary, "name" | "project"> & { open: Scope | undefined };

export function memberOf(open: Scope): Member {
  return { ...indexRow(open.session, 0), open };
}

/** By id. An open session speaks for itself, since the list may be older, and a new one has no log yet. */
export function members(scope: Scope, stored = scope.sessions.list()): Map<string, Member> {
  const closed = stored.map((summary): Member => ({ ...summary, open: undefined }));
  return new Map([...closed, ...scope.sessions.opened.map(memberOf)].map((member) => [member.id, member]));
}

/** Nearest first. */
export function ancestors(all: ReadonlyMap<string, Member>, member: Member): Member[] {
  const found = new Set<Member>();
  for (let next = all.get(member.parent ?? ""); next && !found.has(next); next = all.get(next.parent ?? "")) {
    found.add(next);
  }
  return [...found];
}

export function rootOf(all: ReadonlyMap<string, Member>, member: Member): string {
  return (ancestors(all, member).at(-1) ?? member).id;
}

/** The other branches that grew from the same session, newest first. */
export function relatives(scope: Scope): Member[] {
  const all = members(scope);
  const root = rootOf(all, memberOf(scope));
  return [...all.values()]
    .filter((member) => member.id !== scope.id && member.kind !== "subagent" && rootOf(all, member) === root)
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

/** The session of this project that an id or name means. Relatives come before others of the same name. */
export function findBranch(scope: Scope, reference: string): Member {
  const all = members(scope);
  const named = scope.sessions.find(reference).flatMap(({ id }) => all.get(id) ?? []);
  const root = rootOf(all, memberOf(scope));
  const related = named.filter((member) => rootOf(all, member) === root);
  const [found, ...others] = related.length > 0 ? related : named;
  if (!found) {
    throw new UserError(
      t(`This project has no branch named "${reference}".`, `本项目中没有名为“${reference}”的分支。`),
      t("/tree shows the branches. Quote a name that has spaces.", "可用 /tree 查看分支。名称含空格时请加引号。"),
    );
  }
  if (others.length > 0) {
    const ids = [found, ...others].map(({ id }) => id).join(", ");
    throw new UserError(
      t(`Several branches are named "${reference}".`, `有多个分支名为“${reference}”。`),
      t(`Use one of their ids: ${ids}`, `请改用其 ID：${ids}`),
    );
  }
  return found;
}

/** A closed session's timeline is read from its log, which leaves the session free for another terminal. */
export function timelineOf(scope: Scope, { id }: Member): Timeline {
  const open = scope.sessions.opened.find((session) => session.id === id);
  return open?.timeline ?? scope.timeline.of(scope.sessions.read(id));
}

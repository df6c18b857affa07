import { setImmediate } from "node:timers/promises";
import {
  type DiffStat,
  describeError,
  formatAge,
  formatCost,
  type MarkPoint,
  type Row,
  type Scope,
  type Session,
  type SessionStatus,
  type SessionSummary,
  sessionLabel,
  statLine,
  type Timeline,
  type Tone,
} from "timeloom/plugin";
import { ancestors, type Member, memberOf, members, rootOf } from "./family.ts";

/** Beside the open sessions' own trees. The picker has the rest. */
const OTHER_SESSIONS = 8;
/** Listing looks at every log, so a turn's many changes share one list. */
const LIST_KEPT_MS = 10_000;

/** The tree has no room for fractions of one. */
const CENT = 0.01;

/** A branch, or with `tip` a path that it has left. */
export interface TreeItem {
  branch: Member;
  tip?: MarkPoint;
}

interface Facts {
  status: SessionStatus;
  stat?: DiffStat;
  tips: readonly MarkPoint[];
  /** Why its changes could not be counted. */
  problem?: string;
}

const MARKS: Record<SessionStatus, { text: string; tone: Tone }> = {
  idle: { text: "○ ", tone: "muted" },
  running: { text: "● ", tone: "accent" },
  waiting: { text: "◆ ", tone: "warning" },
  done: { text: "✓ ", tone: "success" },
  failed: { text: "✗ ", tone: "error" },
};

/** How the last turn of a log ended. Earlier turns of a branch are its parent's. */
function loggedStatus(session: Session): SessionStatus {
  const last = session.live.findLast(({ kind }) => kind === "prompt" || kind === "reply" || kind === "result");
  return session.prompts > 0 && last?.kind === "reply" && last.stop !== "interrupted" ? "done" : "idle";
}

async function factsOf(member: Member, session: Session, timeline: Timeline): Promise<Facts> {
  const status = loggedStatus(session);
  // A subagent's changes are steps of its parent.
  if (member.kind === "subagent") return { status, tips: [] };
  return { status, tips: timeline.abandoned(), stat: await timeline.branchStat() };
}

/** Of the sessions that stand alone, which may be thousands, only the newest can be shown. */
function candidates(stored: readonly SessionSummary[], newest: number): SessionSummary[] {
  const parents = new Set(stored.map(({ parent }) => parent));
  const inFamily = ({ id, parent }: SessionSummary): boolean => parent !== null || parents.has(id);
  const alone = stored.filter((one) => !inFamily(one) && one.kind === "interactive" && !one.meta.archived);
  return [...stored.filter(inFamily), ...alone.slice(0, newest)];
}

/** The rows of the session tree. It remembers what it has read from the logs of closed sessions. */
export class SessionTree {
  #stored: { key: string; at: number; list: readonly SessionSummary[] } | undefined;
  /** With the size of the log that they tell of, which is not yet known for a session that has just closed. */
  readonly #facts = new Map<string, Facts & { bytes: number | undefined }>();

  /** A closed session was changed from here. */
  forget(): void {
    this.#stored = undefined;
  }

  /** Takes a last look at a session in the tree, so that its log need not be read once it is closed. */
  async closing(open: Scope): Promise<void> {
    this.forget();
    if (!this.#facts.has(open.id)) return;
    await this.#learn(open, memberOf(open));
    const facts = this.#facts.get(open.id);
    if (facts) facts.bytes = undefined;
  }

  /** The shape comes at once, and the counts when they are known. */
  async *rows(scope: Scope, signal: AbortSignal): AsyncGenerator<Row<TreeItem>[]> {
    const all = members(scope, this.#list(scope));
    const everyone = [...all.values()];
    const inUse = new Set(everyone.filter(({ open }) => open).map((member) => rootOf(all, member)));
    const recent = everyone
      .filter(({ id, kind, parent, meta }) => !parent && kind === "interactive" && !meta.archived && !inUse.has(id))
      .sort((a, b) => b.updatedAt - a.updatedAt)
      .slice(0, OTHER_SESSIONS);
    const roots = new Set([...inUse, ...recent.map(({ id }) => id)]);
    const shown = everyone.filter((member) => (member.open || !member.meta.archived) && roots.has(rootOf(all, member)));
    const detailed = new Set(shown.filter((member) => inUse.has(rootOf(all, member))));
    yield this.#arrange(scope, all, shown, detailed);
    for (const member of detailed) {
      if (signal.aborted) return;
      await this.#learn(scope, member);
    }
    yield this.#arrange(scope, all, shown, detailed);
  }

  #list({ sessions }: Scope): readonly SessionSummary[] {
    const key = sessions.opened.map(({ id }) => id).join();
    if (this.#stored?.key !== key || Date.now() - this.#stored.at > LIST_KEPT_MS) {
      this.#stored = {
        key,
        at: Date.now(),
        list: candidates(sessions.list(), OTHER_SESSIONS + sessions.opened.length),
      };
    }
    return this.#stored.list;
  }

  async #learn(scope: Scope, member: Member): Promise<void> {
    const { id, open, bytes } = member;
    const known = open ? undefined : this.#facts.get(id);
    if (known) known.bytes ??= bytes;
    if (known?.bytes === bytes) return;
    // Reading a log holds the thread, so keys get their turn between two of them.
    if (!open) await setImmediate();
    try {
      const session = open?.session ?? scope.sessions.read(id);
      this.#facts.set(id, { ...(await factsOf(member, session, open?.timeline ?? scope.timeline.of(session))), bytes });
    } catch (error) {
      this.#facts.set(id, { status: "failed", tips: [], problem: describeError(error), bytes });
    }
  }

  #arrange(
    scope: Scope,
    all: ReadonlyMap<string, Member>,
    shown: readonly Member[],
    detailed: ReadonlySet<Member>,
  ): Row<TreeItem>[] {
    const children = new Map(shown.map(({ id }): [string, Row<TreeItem>[]] => [id, []]));
    const roots: Row<TreeItem>[] = [];
    for (const branch of shown.toSorted((a, b) => a.createdAt - b.createdAt)) {
      // The branches of an archived session move up to the nearest one that is shown.
      const parent = ancestors(all, branch).find(({ id }) => children.has(id));
      const row = this.#row(branch, branch.id === scope.id, detailed.has(branch));
      (children.get(parent?.id ?? "") ?? roots).push({ ...row, children: children.get(branch.id) });
    }
    for (const branch of detailed) {
      for (const tip of this.#facts.get(branch.id)?.tips ?? []) children.get(branch.id)?.push(tipRow(branch, tip));
    }
    return roots.reverse().sort((a, b) => Number(b.open) - Number(a.open));
  }

  #row(branch: Member, current: boolean, detailed: boolean): Row<TreeItem> {
    const facts = detailed ? this.#facts.get(branch.id) : undefined;
    const live = branch.open?.status ?? "idle";
    const name = `${branch.kind === "subagent" ? "@" : ""}${sessionLabel(branch)}`;
    const tone = current ? "accent" : detailed ? undefined : "muted";
    const stat = facts?.stat ? statLine(facts.stat, { withFiles: false }) : [];
    return {
      id: branch.id,
      value: { branch },
      current,
      open: detailed,
      label: [MARKS[live === "idle" ? (facts?.status ?? live) : live], { text: name, bold: current, tone }],
      detail: detailed
        ? (facts?.problem ?? [...stat, branch.cost > 0 ? ` ${formatCost(Math.max(branch.cost, CENT))}` : ""])
        : formatAge(branch.updatedAt),
    };
  }
}

function tipRow(branch: Member, tip: MarkPoint): Row<TreeItem> {
  return { id: `${branch.id} ${tip.id}`, value: { branch, tip }, label: [{ text: `↶ ${tip.title}`, tone: "muted" }] };
}

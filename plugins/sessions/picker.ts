import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Content,
  formatAge,
  formatCost,
  oneLine,
  type RichLine,
  type Row,
  type Scope,
  type SessionSummary,
  t,
  textOf,
  type View,
  type ViewQuery,
} from "timeloom/plugin";

const PREVIEW_MESSAGES = 8;
const PREVIEW_LENGTH = 600;
/** How often, at most, the list is drawn again while search results arrive. */
const RESULTS_EVERY_MS = 60;
const CHECKED_AT_ONCE = 500;
/** By then the list and its preview are on the screen. */
const CHECK_AFTER_MS = 100;

/** Of thousands of rows only those in view are drawn, so their text is made when it is asked for. */
class SessionRow implements Row<SessionSummary> {
  readonly id: string;
  readonly value: SessionSummary;
  children: SessionRow[] | undefined;
  readonly #scope: Scope;
  readonly #excerpt: string | undefined;

  constructor(session: SessionSummary, scope: Scope, excerpt?: string) {
    this.id = session.id;
    this.value = session;
    this.#scope = scope;
    this.#excerpt = excerpt;
  }

  get label(): RichLine {
    const { id, name, meta, lastPrompt } = this.value;
    return [
      { text: meta.pinned ? "* " : "", tone: "warning" },
      { text: name || lastPrompt || id.slice(0, 8), bold: meta.name !== undefined },
      { text: this.#excerpt ? `  ${this.#excerpt}` : "", tone: "muted" },
    ];
  }

  get detail(): RichLine {
    const { id, meta, project, updatedAt } = this.value;
    const marks = [
      id === this.#scope.id && t("current", "当前"),
      meta.archived && t("archived", "已归档"),
      project.id !== this.#scope.project.id && basename(project.root),
      formatAge(updatedAt),
    ];
    return [{ text: marks.filter(Boolean).join(" · "), tone: "muted" }];
  }
}

function rootOf(session: SessionSummary, byId: ReadonlyMap<string, SessionSummary>): SessionSummary {
  if (session.parent === null) return session;
  const line = new Set([session]);
  for (const { parent } of line) line.add(byId.get(parent ?? "") ?? session);
  return [...line].at(-1) ?? session;
}

/** Branches under their root. A group is as new as its newest member, and pinned ones come first. */
function grouped(sessions: readonly SessionSummary[], scope: Scope): SessionRow[] {
  const parents = new Set(sessions.map(({ parent }) => parent));
  const byId = new Map(sessions.filter(({ id }) => parents.has(id)).map((session) => [session.id, session]));
  const groups = new Map<SessionSummary, SessionRow>();
  for (const session of sessions
    .filter(({ meta }) => meta.pinned)
    .concat(sessions.filter(({ meta }) => !meta.pinned))) {
    const root = rootOf(session, byId);
    const group = groups.getOrInsertComputed(root, () => new SessionRow(root, scope));
    if (root === session) continue;
    group.children ??= [];
    group.children.push(new SessionRow(session, scope));
  }
  return [...groups.values()];
}

/** Those whose name matches at once, then those whose text does as they are found, from every project. */
async function* found(scope: Scope, { text, signal }: ViewQuery): AsyncGenerator<SessionRow[]> {
  const wanted = text.trim().toLowerCase();
  const sessions = scope.sessions.list({ all: true }).filter(({ kind }) => kind === "interactive");
  const isNamed = ({ id, name, meta }: SessionSummary): boolean =>
    name.toLowerCase().includes(wanted) || id.startsWith(wanted) || meta.pullRequests?.includes(text.trim()) === true;
  const named = sessions.filter(isNamed).map((session) => new SessionRow(session, scope));
  const others = new Map(sessions.filter((session) => !isNamed(session)).map((session) => [session.id, session]));
  // A row is made once, since a new one would have its preview read again.
  const matched = new Map<string, SessionRow>();
  const rows = (): SessionRow[] => [...named, ...[...others.keys()].flatMap((id) => matched.get(id) ?? [])];
  yield named;
  let shownAt = 0;
  for await (const { id, excerpt } of scope.sessions.search(text.trim(), signal)) {
    const session = others.get(id);
    if (!session) continue;
    matched.set(id, new SessionRow(session, scope, excerpt));
    if (Date.now() - shownAt < RESULTS_EVERY_MS) continue;
    yield rows();
    shownAt = Date.now();
  }
  yield rows();
}

function preview({ id, workspace, cost, meta }: SessionSummary, scope: Scope): Content {
  const path = scope.sessions.read(id).path();
  const prompts = path.filter(({ kind }) => kind === "prompt").length;
  const facts = [t(`Prompts: ${prompts}`, `${prompts} 条提示词`), formatCost(cost), ...(meta.pullRequests ?? [])];
  const said = path
    .filter(({ kind }) => kind === "prompt" || kind === "reply")
    .slice(-PREVIEW_MESSAGES)
    .flatMap((node): RichLine[] => {
      if (node.kind === "prompt") return ["", [{ text: `› ${node.title}`, bold: true }]];
      const text = node.kind === "reply" ? oneLine(textOf(node.body.content), PREVIEW_LENGTH) : "";
      return text ? [text] : [];
    });
  return [...[id, workspace, facts.join(" · ")].map((text): RichLine => [{ text, tone: "muted" }]), ...said];
}

async function remove({ id, name }: SessionSummary, { ui, sessions }: Scope): Promise<void> {
  if (sessions.opened.some((scope) => scope.id === id)) {
    return ui?.notify(t("That session is open. Leave it first.", "该会话正在使用，请先离开它。"), "warning");
  }
  const sure = await ui?.select({
    title: t(`Delete "${name}"?`, `删除“${name}”？`),
    body: [
      t(
        "Its conversation and checkpoints go for good. Its branches stay.",
        "它的对话和检查点将永久删除，其分支不受影响。",
      ),
    ],
    choices: [
      { value: false, label: t("Keep it", "保留") },
      { value: true, label: t("Delete it", "删除") },
    ],
  });
  if (sure) sessions.update(id, { deleted: true });
}

function listed(scope: Scope, options: { all: boolean; quick?: boolean }): SessionSummary[] {
  return scope.sessions
    .list(options)
    .filter(({ kind, meta }) => kind === "interactive" && (options.all || !meta.archived));
}

/** Checking thousands of logs against the index takes a moment, and seldom changes a row, so it comes second. */
async function* firstRows(scope: Scope): AsyncGenerator<SessionRow[]> {
  const quick = listed(scope, { all: false, quick: true });
  yield grouped(quick, scope);
  if (quick.length > CHECKED_AT_ONCE) await delay(CHECK_AFTER_MS);
  const checked = listed(scope, { all: false });
  const same = checked.length === quick.length && checked.every((session, index) => session === quick[index]);
  if (!same) yield grouped(checked, scope);
}

export function pickerView(open: (id: string) => Promise<void>): View<SessionSummary> {
  let all = false;
  let asked = false;
  return {
    id: "picker",
    title: { en: "Resume a session", zh: "恢复会话" },
    empty: { en: "No sessions. Typing searches every project.", zh: "没有会话。输入文字可搜索所有项目。" },
    search: true,
    rows(scope, query): SessionRow[] | AsyncGenerator<SessionRow[]> {
      const first = !asked;
      asked = true;
      if (query.text.trim()) return found(scope, query);
      return first ? firstRows(scope) : grouped(listed(scope, { all }), scope);
    },
    preview,
    actions: [
      { id: "open", keys: "enter", title: { en: "Resume", zh: "恢复" }, leaves: true, run: ({ id }) => open(id) },
      {
        id: "rename",
        keys: "ctrl+r",
        title: { en: "Rename", zh: "重命名" },
        async run({ id, name }, { ui, sessions }): Promise<void> {
          const given = await ui?.input({ title: t("Name", "名称"), initial: name });
          if (given?.trim()) sessions.update(id, { name: oneLine(given) });
        },
      },
      {
        id: "pin",
        keys: "ctrl+t",
        title: { en: "Pin", zh: "置顶" },
        run: ({ id, meta }, { sessions }) => sessions.update(id, { pinned: !meta.pinned }),
      },
      { id: "delete", keys: "ctrl+d", title: { en: "Delete", zh: "删除" }, run: remove },
      {
        id: "all",
        keys: "ctrl+a",
        title: { en: "All projects", zh: "所有项目" },
        run(_, { ui }): void {
          all = !all;
          ui?.refresh();
        },
      },
    ],
  };
}

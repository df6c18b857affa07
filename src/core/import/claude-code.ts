import { existsSync, readdirSync, statSync, truncateSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { describeError, UserError, unlessMissing } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { realPath } from "../permissions/real-path.ts";
import { readWithin } from "../read-within.ts";
import { SessionListing, type SessionSummary } from "../session/listing.ts";
import { logPath } from "../session/log-file.ts";
import { parseJson } from "../session/log-format.ts";
import { releaseBody } from "../session/logged-node.ts";
import { listProjects, openProject, type Project, sessionsDir } from "../session/project.ts";
import { Session } from "../session/session.ts";
import { isSessionId } from "../session/session-id.ts";
import { ObjectStore, storeDir } from "../snapshot/store.ts";
import { SharedThread } from "../snapshot/thread.ts";
import { importSteps } from "../timeline/import.ts";
import { Conversation, wholeNode } from "./conversation.ts";
import { changesOf } from "./file-changes.ts";
import { Spool } from "./spool.ts";
import { linksOf, readTranscript, type Transcript } from "./transcript.ts";

export interface ImportOutcome {
  id: string;
  source: string;
  state: "imported" | "updated" | "unchanged" | "empty" | "failed";
  name?: string;
  workspace?: string;
  /** Edited files that cannot be rewound: their backups are gone or too large, or they lie outside the folder. */
  lostFiles?: number;
  error?: string;
}

const MAX_TITLE_FILE_BYTES = 2 ** 20;
const TitleFile = v.object({ customTitle: v.string() });

function transcriptFiles(source: string): string[] {
  const projects = join(source, "projects");
  const folders = unlessMissing(() => readdirSync(projects));
  if (!folders) {
    throw new UserError(
      t(`${projects} does not exist.`, `${projects} 不存在。`),
      t(
        "Name Claude Code's data folder, which is usually ~/.claude.",
        "请指定 Claude Code 的数据目录，通常是 ~/.claude。",
      ),
    );
  }
  return folders
    .sort()
    .flatMap((folder) =>
      (unlessMissing(() => readdirSync(join(projects, folder))) ?? [])
        .filter((name) => name.endsWith(".jsonl") && isSessionId(basename(name, ".jsonl")))
        .map((name) => join(projects, folder, name)),
    );
}

/** Brings Claude Code's sessions over, under their own ids. It only reads `source`, and a second run adds what is new. */
export class ClaudeCodeImport {
  readonly #home: string;
  readonly #source: string;
  readonly #thread = new SharedThread();
  #open: { project: Project; store: ObjectStore } | undefined;

  constructor(home: string, source: string) {
    this.#home = home;
    this.#source = source;
  }

  async *run(): AsyncGenerator<ImportOutcome> {
    const stored = listProjects(this.#home).flatMap((project) => new SessionListing(project).list());
    const byId = new Map(stored.map((summary) => [summary.id, summary]));
    using _ = this.#thread;
    try {
      for (const source of transcriptFiles(this.#source)) {
        const id = basename(source, ".jsonl");
        const outcome = await this.#importFile(source, id, byId.get(id)).catch((error: unknown) => ({
          state: "failed" as const,
          error: describeError(error),
        }));
        yield { id, source, ...outcome };
      }
    } finally {
      await this.#closeProject();
    }
  }

  async #importFile(
    file: string,
    id: string,
    stored: SessionSummary | undefined,
  ): Promise<Omit<ImportOutcome, "id" | "source">> {
    const { size, mtimeMs } = statSync(file);
    const imported = `${size} ${mtimeMs}`;
    if (stored?.meta.imported === imported) {
      return { state: "unchanged", name: stored.name, workspace: stored.project.root, lostFiles: 0 };
    }
    using spool = new Spool(this.#home, size);
    const transcript = await readTranscript(file, size, spool);
    const { cwd, forkedFrom } = transcript;
    if (!cwd || !transcript.hasReply) return { state: "empty" };
    const { project, store } = await this.#projectAt(realPath(resolve(cwd)));
    const conversation = new Conversation(transcript, store, spool);
    for await (const link of linksOf(transcript)) await conversation.add(link);
    const [first] = conversation.nodes.values();
    if (!first) return { state: "empty" };

    const folder = sessionsDir(project);
    const known = existsSync(logPath(folder, id));
    // A branch's transcript holds a copy of the turns that it shares, so its log inherits no lines.
    const parent = forkedFrom && isSessionId(forkedFrom) ? { session: forkedFrom, node: null, lines: 0 } : undefined;
    const spec = { id, kind: "interactive", workspace: project.root, parent, at: first.at || undefined } as const;
    const session = known ? Session.open(folder, id) : Session.create(folder, spec);
    try {
      if (!known) session.setMeta(metaOf(transcript, conversation, join(dirname(file), id, "custom-title.json")));
      const grew = addNewNodes(session, conversation, transcript);
      const logged = new Set(
        session.fileRecords.all.flatMap((record) => (record.type === "checkpoint" ? [record.id] : [])),
      );
      const backups = { transcript, folder: join(this.#source, "file-history", id), cwd, root: project.root };
      let lostFiles = 0;
      for (const turn of conversation.turns.filter(({ prompt }) => !logged.has(prompt.id))) {
        const changes = changesOf(backups, turn).flatMap((change) => {
          if (!change) lostFiles++;
          return change ? [change] : [];
        });
        await importSteps(session, store, turn.prompt, changes);
      }
      // Last, so that an import which was cut short is taken up again.
      if (session.meta.imported !== imported) session.setMeta({ imported });
      new SessionListing(project).remember(session);
      const state = known ? (grew ? "updated" : "unchanged") : "imported";
      return { state, name: session.meta.name ?? session.meta.title, workspace: project.root, lostFiles };
    } finally {
      session.close();
    }
  }

  async #projectAt(root: string): Promise<{ project: Project; store: ObjectStore }> {
    const has = (project: Project): boolean => project.root === root || project.formerRoots.includes(root);
    if (this.#open && has(this.#open.project)) return this.#open;
    await this.#closeProject();
    const moved = existsSync(root) ? undefined : listProjects(this.#home).find(has);
    const project = moved ?? openProject(this.#home, root);
    const store = new ObjectStore(storeDir(project.dataDir), { home: this.#home, thread: this.#thread });
    this.#open = { project, store };
    return this.#open;
  }

  async #closeProject(): Promise<void> {
    await this.#open?.store.close();
    this.#open = undefined;
  }
}

function metaOf(transcript: Transcript, conversation: Conversation, titleFile: string): Session["meta"] {
  const hint = t("Remove that file, which only names the session.", "该文件只记录会话名称，请将其删除。");
  const written = unlessMissing(() => readWithin(titleFile, MAX_TITLE_FILE_BYTES, hint));
  const titled = v.safeParse(TitleFile, parseJson(written?.toString().trim() ?? ""));
  const name = titled.success ? titled.output.customTitle : transcript.name;
  return {
    name: name && oneLine(name),
    title: oneLine(transcript.title ?? conversation.title ?? "", 60),
    pullRequests: [...transcript.pullRequests],
  };
}

/** Logs all or none, and gives whether there were any. If the session has gone on in Timeloom, they become a side path. */
function addNewNodes(session: Session, conversation: Conversation, { leaf }: Transcript): boolean {
  const added = [...conversation.nodes.values()].filter(({ id }) => !session.nodes.has(id));
  if (added.length === 0) return false;
  const goneOn = [...session.nodes.keys()].some((id) => !conversation.nodes.has(id));
  const head = goneOn ? session.head : conversation.nodeAt(leaf);
  const sizeBefore = session.saved ? statSync(session.file).size : undefined;
  try {
    for (const node of added) {
      session.append(wholeNode(node));
      const logged = session.nodes.get(node.id);
      if (logged) releaseBody(logged);
    }
    session.append({ type: "head", node: head });
  } catch (error) {
    if (sizeBefore !== undefined) truncateSync(session.file, sizeBefore);
    else if (session.saved) session.remove();
    throw error;
  }
  return true;
}

import { isAbsolute } from "node:path";
import * as v from "valibot";
import { UserError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { parseJson } from "../session/log-format.ts";
import { linesOf } from "./lines.ts";
import type { Spool, Spooled } from "./spool.ts";

// Claude Code's transcripts. Their format is internal to it, so only the fields that are needed are read.

const LIMIT_BYTES = 500 * 2 ** 20;
const HELD_LINKS_BYTES = 16 * 2 ** 20;
/** Memory grows with the number of records, whatever their text. */
const MAX_LINES = 400_000;
const MAX_MESSAGES = 100_000;

const text = v.fallback(v.optional(v.string()), undefined);
const flag = v.fallback(v.optional(v.boolean()), undefined);

const AnyRecord = v.object({ type: v.string() });
const Backup = v.object({ backupFileName: v.nullable(v.string()) });

const Link = v.object({
  type: v.string(),
  subtype: text,
  uuid: v.string(),
  parentUuid: text,
  logicalParentUuid: text,
  timestamp: text,
  cwd: text,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  forkedFrom: v.fallback(v.optional(v.object({ sessionId: v.string() })), undefined),
  compactMetadata: v.fallback(
    v.optional(
      v.object({
        preTokens: v.optional(v.number()),
        postTokens: v.optional(v.number()),
        preservedSegment: v.optional(v.object({ headUuid: v.string() })),
      }),
    ),
    undefined,
  ),
  message: v.fallback(
    v.optional(v.object({ id: text, model: text, content: v.union([v.string(), v.array(v.unknown())]) })),
    undefined,
  ),
});
export type Link = v.InferOutput<typeof Link>;

const Fact = v.variant("type", [
  v.object({ type: v.literal("custom-title"), customTitle: v.string() }),
  v.object({ type: v.literal("agent-name"), agentName: v.string() }),
  v.object({ type: v.literal("ai-title"), aiTitle: v.string() }),
  v.object({ type: v.literal("pr-link"), prUrl: v.string() }),
  v.object({ type: v.literal("last-prompt"), leafUuid: v.string(), explicit: flag }),
  v.object({
    type: v.literal("file-history-snapshot"),
    snapshot: v.object({ messageId: v.string(), trackedFileBackups: v.record(v.string(), Backup) }),
  }),
  v.object({
    type: v.literal("file-history-delta"),
    snapshotMessageId: v.string(),
    trackingPath: v.string(),
    backup: Backup,
  }),
]);

/** By path: the backup of a file, or null if there was no file. */
type Backups = Record<string, v.InferOutput<typeof Backup>>;

/** What must be known of a transcript before its conversation is read, with `linksOf`. */
export interface Transcript {
  file: string;
  /** Claude Code may still be writing to it, and what comes after this is left for the next import. */
  size: number;
  /** Those of a small transcript, which need not be parsed a second time. */
  links: Link[] | undefined;
  cwd: string | undefined;
  forkedFrom: string | undefined;
  hasReply: boolean;
  /** The records of slash commands that ran in Claude Code itself; the others are prompts. */
  localCommands: Set<string | undefined>;
  /** The record that the conversation ends with. */
  leaf: string | undefined;
  name: string | undefined;
  title: string | undefined;
  pullRequests: Set<string>;
  /** By a prompt's uuid: the files as they were before it. A later entry adds to the earlier ones. */
  backups: Map<string, Spooled<Backups>[]>;
}

export async function readTranscript(file: string, size: number, spool: Spool): Promise<Transcript> {
  if (size > LIMIT_BYTES) {
    throw new UserError(t(`It is over ${formatBytes(LIMIT_BYTES)}.`, `文件超过了 ${formatBytes(LIMIT_BYTES)}。`));
  }
  const transcript: Transcript = {
    file,
    size,
    links: size <= HELD_LINKS_BYTES ? [] : undefined,
    cwd: undefined,
    forkedFrom: undefined,
    hasReply: false,
    localCommands: new Set(),
    leaf: undefined,
    name: undefined,
    title: undefined,
    pullRequests: new Set(),
    backups: new Map(),
  };
  let readable = size === 0;
  let [lines, messages] = [0, 0];
  for await (const line of linesOf(file, size)) {
    const record = parseRecord(line.trim());
    readable ||= v.is(AnyRecord, record);
    const link = asLink(record);
    if (link?.message) messages++;
    if (++lines > MAX_LINES || messages > MAX_MESSAGES) throw tooManyRecords();
    if (link) takeLink(transcript, link);
    else if (v.is(Fact, record)) takeFact(transcript, record, spool);
  }
  if (!readable) throw new UserError(t("No line of it is a JSON record.", "其中没有一行是 JSON 记录。"));
  return transcript;
}

/** The records that form the conversation's tree, in order. */
export async function* linksOf({ file, size, links }: Transcript): AsyncGenerator<Link> {
  if (links) return yield* links;
  for await (const line of linesOf(file, size)) {
    const link = asLink(parseRecord(line.trim()));
    if (link) yield link;
  }
}

/** By path: the backup of each file before a prompt, or null if there was no file. */
export function backupsBefore({ backups }: Transcript, prompt: string | undefined): Map<string, string | null> {
  const entries = (backups.get(prompt ?? "") ?? []).values().flatMap((some) => Object.entries(some.read()));
  return new Map(entries.map(([path, { backupFileName }]) => [path, backupFileName]));
}

function tooManyRecords(): UserError {
  const [messages, lines] = [MAX_MESSAGES, MAX_LINES].map((limit) => limit.toLocaleString("en"));
  return new UserError(
    t(
      `It has over ${messages} messages or ${lines} lines.`,
      `其中的消息超过了 ${messages} 条，或行数超过了 ${lines}。`,
    ),
  );
}

function asLink(record: unknown): Link | undefined {
  const link = v.safeParse(Link, record);
  return link.success && !link.output.isSidechain ? link.output : undefined;
}

/** The API rejects half of a surrogate pair, which JSON can hold only as an escape. */
function parseRecord(line: string): unknown {
  const record = parseJson(line);
  if (record === undefined || !/\\ud[89a-f]/i.test(line)) return record;
  return JSON.parse(line, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));
}

function takeLink(transcript: Transcript, link: Link): void {
  const { type, uuid, parentUuid, cwd, forkedFrom, message } = link;
  transcript.links?.push(link);
  transcript.leaf = uuid;
  if (cwd && isAbsolute(cwd)) transcript.cwd ??= cwd;
  transcript.forkedFrom ??= forkedFrom?.sessionId;
  transcript.hasReply ||= type === "assistant";
  if (typeof message?.content === "string" && message.content.startsWith("<local-command-std")) {
    transcript.localCommands.add(parentUuid);
  }
}

function takeFact(transcript: Transcript, fact: v.InferInput<typeof Fact>, spool: Spool): void {
  const addBackups = (prompt: string, backups: Backups): void => {
    transcript.backups.getOrInsert(prompt, []).push(spool.keep(backups));
  };
  if (fact.type === "custom-title") transcript.name = fact.customTitle;
  else if (fact.type === "agent-name") transcript.name ??= fact.agentName;
  else if (fact.type === "ai-title") transcript.title = fact.aiTitle;
  else if (fact.type === "pr-link") transcript.pullRequests.add(fact.prUrl);
  else if (fact.type === "last-prompt") transcript.leaf = fact.explicit ? fact.leafUuid : transcript.leaf;
  else if (fact.type === "file-history-delta") addBackups(fact.snapshotMessageId, { [fact.trackingPath]: fact.backup });
  else addBackups(fact.snapshot.messageId, fact.snapshot.trackedFileBackups);
}

import { statSync } from "node:fs";
import * as v from "valibot";
import { UserError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { parseJson } from "../session/log-format.ts";
import { type Extent, linesOf } from "./lines.ts";

// Claude Code's transcripts. Their format is internal to it, so only the fields that are needed are read.

const LIMIT_BYTES = 500 * 2 ** 20;
/** Images are most of a large transcript, so the blocks of a longer line stay on disk until their turn. */
const HELD_LINE_BYTES = 32 * 1024;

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

export interface Transcript {
  /** The records that form the conversation's tree, in order. `wholeLinks` gives them with all their messages. */
  links: Link[];
  /** Where those are whose message was left on disk. */
  unheld: Map<Link, Extent>;
  /** The record that the conversation ends with. */
  leaf: string | undefined;
  name: string | undefined;
  title: string | undefined;
  pullRequests: string[];
  /** By a prompt's uuid and a path: the backup of the file before that prompt, or null if there was no file. */
  backups: Map<string, Map<string, string | null>>;
}

export async function readTranscript(file: string): Promise<Transcript> {
  const { size } = statSync(file);
  if (size > LIMIT_BYTES) {
    throw new UserError(t(`It is over ${formatBytes(LIMIT_BYTES)}.`, `文件超过了 ${formatBytes(LIMIT_BYTES)}。`));
  }
  const transcript: Transcript = {
    links: [],
    unheld: new Map(),
    leaf: undefined,
    name: undefined,
    title: undefined,
    pullRequests: [],
    backups: new Map(),
  };
  let readable = size === 0;
  for await (const { text, start, end } of linesOf(file)) {
    const record = parseRecord(text.trim());
    readable ||= v.is(AnyRecord, record);
    const link = v.safeParse(Link, record);
    if (link.success && !link.output.isSidechain) {
      if (end - start > HELD_LINE_BYTES && Array.isArray(link.output.message?.content)) {
        link.output.message = undefined;
        transcript.unheld.set(link.output, { start, end });
      }
      transcript.links.push(link.output);
      transcript.leaf = link.output.uuid;
    } else if (v.is(Fact, record)) takeFact(transcript, record);
  }
  if (!readable) throw new UserError(t("No line of it is a JSON record.", "其中没有一行是 JSON 记录。"));
  return transcript;
}

export async function* wholeLinks(file: string, { links, unheld }: Transcript): AsyncGenerator<Link> {
  for (const link of links) {
    const extent = unheld.get(link);
    if (!extent) yield link;
    else for await (const { text } of linesOf(file, extent)) yield v.parse(Link, parseRecord(text.trim()));
  }
}

/** The API rejects half of a surrogate pair, which JSON can hold only as an escape. */
function parseRecord(line: string): unknown {
  const record = parseJson(line);
  if (record === undefined || !/\\ud[89a-f]/i.test(line)) return record;
  return JSON.parse(line, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));
}

function takeFact(transcript: Transcript, fact: v.InferInput<typeof Fact>): void {
  const addBackup = (prompt: string, path: string, { backupFileName }: v.InferOutput<typeof Backup>): void => {
    transcript.backups.getOrInsert(prompt, new Map()).set(path, backupFileName);
  };
  if (fact.type === "custom-title") transcript.name = fact.customTitle;
  else if (fact.type === "agent-name") transcript.name ??= fact.agentName;
  else if (fact.type === "ai-title") transcript.title = fact.aiTitle;
  else if (fact.type === "pr-link") transcript.pullRequests.push(fact.prUrl);
  else if (fact.type === "last-prompt") transcript.leaf = fact.explicit ? fact.leafUuid : transcript.leaf;
  else if (fact.type === "file-history-delta") addBackup(fact.snapshotMessageId, fact.trackingPath, fact.backup);
  else {
    const { messageId, trackedFileBackups } = fact.snapshot;
    for (const [path, backup] of Object.entries(trackedFileBackups)) addBackup(messageId, path, backup);
  }
}

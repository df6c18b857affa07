import { createReadStream, statSync } from "node:fs";
import { createInterface } from "node:readline";
import * as v from "valibot";
import { UserError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { parseJson } from "../session/log-format.ts";

// Claude Code's transcripts. Their format is internal to it, so only the fields that are needed are read.

const LIMIT_BYTES = 500 * 2 ** 20;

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
  /** The records that form the conversation's tree, in order. */
  links: Link[];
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
    leaf: undefined,
    name: undefined,
    title: undefined,
    pullRequests: [],
    backups: new Map(),
  };
  let readable = size === 0;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY })) {
    const record = parseRecord(line.trim());
    readable ||= v.is(AnyRecord, record);
    const link = v.safeParse(Link, record);
    if (link.success && !link.output.isSidechain) {
      transcript.links.push(link.output);
      transcript.leaf = link.output.uuid;
    } else if (v.is(Fact, record)) takeFact(transcript, record);
  }
  if (!readable) throw new UserError(t("No line of it is a JSON record.", "其中没有一行是 JSON 记录。"));
  return transcript;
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

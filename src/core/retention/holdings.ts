import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { UserError } from "../errors.ts";
import { SessionListing, type SessionSummary } from "../session/listing.ts";
import { logWriter, readLog } from "../session/log-file.ts";
import { type Project, sessionsDir } from "../session/project.ts";
import { Session } from "../session/session.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Hash, Needed } from "../snapshot/types.ts";
import { forkRoot, mergedRoots, neededObjects } from "../timeline/needed.ts";
import { isBranchFolder } from "../workspace/places.ts";

/** What one session holds on to. */
export interface Holding {
  summary: SessionSummary;
  log: string;
  open: boolean;
  /** The session whose log this one starts from. */
  inheritsFrom: string | undefined;
  /** What rewinding its files needs, its ancestors' checkpoints included. Expiry releases these. */
  snapshots: Needed;
  /** Images, long outputs and lists of changed files, which stay as long as the log does. */
  conversation: Hash[];
  /** Its own folder: what it was made from, and its last snapshot. */
  branch: { folder: string; exists: boolean; made: Hash | undefined; last: Hash | undefined } | undefined;
  /** The snapshots of branches that were merged into it. */
  merged: Hash[];
}

/** Throws if a log cannot be read, since nobody can then say what is no longer needed. */
export async function readHoldings(project: Project, store: ObjectStore): Promise<Holding[]> {
  const listing = new SessionListing(project);
  const summaries = listing.list();
  const [problem] = listing.unreadable.values();
  if (problem) throw new UserError(problem);
  const holdings: Holding[] = [];
  for (const summary of summaries) {
    await setImmediate();
    store.closed.throwIfAborted();
    holdings.push(await holdingOf(summary, store));
  }
  return holdings;
}

async function holdingOf(summary: SessionSummary, store: ObjectStore): Promise<Holding> {
  const { project, workspace: folder } = summary;
  const session = Session.open(sessionsDir(project), summary.id, { readOnly: true });
  const { file, header } = session;
  const fileRecords = session.fileRecords.all;
  const captured = fileRecords.flatMap((record) => ("root" in record && record.root ? [record] : []));
  const made = forkRoot(fileRecords);
  return {
    summary: { ...summary },
    log: file,
    open: logWriter(file) !== undefined,
    inheritsFrom: header.parent?.lines ? header.parent.session : undefined,
    snapshots: await neededObjects(fileRecords, store),
    conversation: readLog(file).flatMap(conversationObjects).toArray(),
    branch: isBranchFolder(project.dataDir, folder)
      ? { folder, exists: existsSync(folder), made, last: captured.at(-1)?.root }
      : undefined,
    merged: mergedRoots(fileRecords).map(({ root }) => root),
  };
}

/** Any hash that a node names counts, so that no body has to be parsed and plugins' own objects are covered too. */
function conversationObjects(log: Buffer): Hash[] {
  const hashes: Hash[] = [];
  for (let start = 0, end = log.indexOf("\n"); end >= 0; start = end + 1, end = log.indexOf("\n", start)) {
    const line = log.toString("latin1", start, end);
    const pattern = line.startsWith('{"type":"node"') ? /"([0-9a-f]{64})"/g : /"blob":"([0-9a-f]{64})"/g;
    // Copied, since a part of a string keeps the whole line in memory.
    for (const [, hash = ""] of line.matchAll(pattern)) hashes.push(Buffer.from(hash, "hex").toString("hex"));
  }
  return hashes;
}

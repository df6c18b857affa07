import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { describeError, hasCode } from "../../errors.ts";
import { t } from "../../i18n.ts";
import { sameEntry } from "../entries.ts";
import { folderLock, whileLocked } from "../locks.ts";
import { childPath, nativePath, splitPath } from "../paths.ts";
import type { Applied, Entry, FileChange, FileEntry, Hash } from "../types.ts";
import { PRIVATE_MODE, withFile } from "./disk.ts";
import { Journal, type Plan } from "./journal.ts";
import { hashOf, type Objects } from "./objects.ts";
import { PathReader } from "./path-reader.ts";
import { preflight } from "./preflight.ts";
import { fullPath, namesIn, statOrEntry } from "./read-entry.ts";
import { setMode } from "./set-mode.ts";
import { due, pause } from "./slices.ts";
import { alike } from "./spelling.ts";

const OWNER_ACCESS = 0o700;
/** A virus scanner or an indexer holds a file for a moment, on a Windows drive under WSL for example. */
const RETRY_AFTER_MS = [50, 250];

type Skip = Applied["skipped"][number];

export async function apply(
  storeDir: string,
  objects: Objects,
  folder: string,
  changes: readonly FileChange[],
  note: string,
): Promise<Applied> {
  const contents = await preflight(objects, folder, changes);
  const id = Date.now().toString(16).padStart(12, "0") + randomBytes(2).toString("hex");
  const plan = { id, note, changes: [...changes] };
  const journal = new Journal(storeDir, folder);
  journal.begin(plan);
  let applied = await new Restore(objects, folder, plan, contents).run();
  for (const wait of RETRY_AFTER_MS) {
    if (!applied.skipped.some(({ reason }) => reason === "failed")) break;
    await delay(wait);
    applied = await new Restore(objects, folder, plan, contents).run();
  }
  try {
    journal.finish(applied);
  } catch (error) {
    // The files are written, so the caller must hear of it. The plan stays until it is forgotten.
    if (!hasCode(error, "ENOSPC", "EDQUOT")) throw error;
  }
  return applied;
}

/** A plan is made and finished under the folder's lock, so one that is there when the lock is free has lost its process. */
export async function recover(storeDir: string, objects: Objects, folder: string): Promise<Applied[]> {
  const journal = new Journal(storeDir, folder);
  if (journal.unfinished().length > 0) {
    await whileLocked(folderLock(storeDir, folder), async () => {
      for (const plan of journal.unfinished()) {
        const restore = new Restore(objects, folder, plan, new Map());
        restore.removeLeftovers();
        journal.finish(await restore.run());
      }
    });
  }
  return journal.finished();
}

/** Carries out a plan. Each step first checks what is there, so running it again after a crash is safe. */
class Restore {
  readonly #objects: Objects;
  readonly #folder: string;
  readonly #reader: PathReader;
  readonly #plan: Plan;
  readonly #contents: ReadonlyMap<Hash, Buffer>;
  readonly #skipped = new Map<string, Skip>();
  /** The modes that paths really got. With any other in the log, the difference would pass for a hand edit. */
  readonly #modes = new Map<string, number>();

  constructor(objects: Objects, folder: string, plan: Plan, contents: ReadonlyMap<Hash, Buffer>) {
    this.#objects = objects;
    this.#folder = folder;
    this.#reader = new PathReader(folder);
    this.#plan = plan;
    this.#contents = contents;
  }

  async run(): Promise<Applied> {
    const { id, note, changes } = this.#plan;
    const parentsFirst = changes.toSorted((a, b) => (a.path < b.path ? -1 : 1));
    const childrenFirst = parentsFirst.toReversed();
    await this.#each(parentsFirst, (change, path) => this.#openFolder(change, path));
    // Removals come before writes, for file systems on which "a" and "A" are one name.
    await this.#each(childrenFirst, (change, path) => this.#remove(change, path));
    await this.#each(parentsFirst, (change, path) => this.#write(change, path));
    await this.#each(childrenFirst, (change, path) => this.#closeFolder(change, path));
    const written = changes.filter(({ path }) => !this.#skipped.has(path)).map((change) => this.#asWritten(change));
    return { id, note, written, skipped: [...this.#skipped.values()] };
  }

  removeLeftovers(): void {
    for (const { path } of this.#plan.changes) {
      const temporary = this.#temporary(fullPath(this.#folder, path));
      if (!("kind" in statOrEntry(temporary))) fs.unlinkSync(nativePath(temporary));
    }
  }

  async #each(changes: FileChange[], step: (change: FileChange, fullPath: string) => void): Promise<void> {
    for (const change of changes) {
      if (this.#skipped.has(change.path)) continue;
      try {
        step(change, fullPath(this.#folder, change.path));
      } catch (error) {
        this.#skipped.set(change.path, { path: change.path, reason: "failed", message: describeError(error) });
      }
      if (due()) await pause();
    }
  }

  /** A read-only folder that is to change must let its contents change first. */
  #openFolder({ path, before }: FileChange, full: string): void {
    if (before.kind !== "folder" || (before.mode & OWNER_ACCESS) === OWNER_ACCESS) return;
    const now = this.#reader.entryAt(path, hashOf);
    if (sameEntry(now, before)) fs.chmodSync(nativePath(full), before.mode | OWNER_ACCESS);
  }

  #closeFolder({ path, before, after }: FileChange, full: string): void {
    if (after.kind !== "folder") return;
    const mode = setMode(after.mode, {
      madeWith: before.kind === "folder" ? undefined : OWNER_ACCESS,
      read: () => fs.statSync(nativePath(full)).mode,
      write: (wanted) => fs.chmodSync(nativePath(full), wanted),
    });
    this.#modes.set(path, mode);
  }

  #asWritten(change: FileChange): FileChange {
    const { path, after } = change;
    return "mode" in after ? { ...change, after: { ...after, mode: this.#modes.get(path) ?? after.mode } } : change;
  }

  #remove({ path, before, after }: FileChange, full: string): void {
    if (!needsRemoval({ path, before, after })) return;
    const now = this.#reader.entryAt(path, hashOf);
    if (now.kind === "absent" || sameEntry(now, after) || (now.kind === "folder" && after.kind === "folder")) return;
    if (now.kind === "folder" && before.kind === "folder") this.#removeFolder(path, full, before.mode);
    else if (sameEntry(now, before)) fs.unlinkSync(nativePath(full));
    else this.#skipChanged(path);
  }

  #removeFolder(path: string, full: string, mode: number): void {
    try {
      fs.rmdirSync(nativePath(full));
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST")) throw error;
      if ((mode & OWNER_ACCESS) !== OWNER_ACCESS) fs.chmodSync(nativePath(full), mode);
      const message = t("the folder holds other files", "文件夹中还有其他文件");
      this.#skipped.set(path, { path, reason: "not-empty", message });
    }
  }

  #write(change: FileChange, full: string): void {
    const { path, before, after } = change;
    if (after.kind === "absent") return;
    const now = this.#reader.entryAt(path, hashOf);
    if (sameEntry(now, after) || (now.kind === "folder" && after.kind === "folder")) return;
    if (now.kind === "file" && holds(after, now.hash) && !holds(before, now.hash)) {
      // An earlier run of the plan wrote it, and the drive gave it a mode of its own.
      this.#modes.set(path, now.mode);
      return;
    }
    const expected = needsRemoval(change) ? now.kind === "absent" : sameEntry(now, before);
    if (!expected || (now.kind === "absent" && this.#reader.isObstructed(path))) {
      this.#skipChanged(path);
      return;
    }
    const rival = now.kind === "absent" ? rivalOf(full) : undefined;
    if (rival !== undefined) {
      this.#shareName(change, full, rival);
      return;
    }
    if (now.kind === "absent") fs.mkdirSync(nativePath(dirname(full)), { recursive: true });
    if (after.kind === "folder") {
      fs.mkdirSync(nativePath(full), OWNER_ACCESS);
      return;
    }
    const temporary = nativePath(this.#temporary(full));
    try {
      if (after.kind === "link") fs.symlinkSync(nativePath(after.target), temporary);
      else if (after.kind === "file") this.#modes.set(path, this.#writeFile(temporary, after, full));
      fs.renameSync(temporary, nativePath(full));
    } catch (error) {
      fs.rmSync(temporary, { force: true });
      throw error;
    }
  }

  /** Only folders can. One that the plan has emptied but for what must stay takes the wanted name. */
  #shareName({ path, after }: FileChange, full: string, rival: string): void {
    const inRival = `${childPath(splitPath(path)[0], rival)}/`;
    if (after.kind !== "folder" || !fs.lstatSync(nativePath(full)).isDirectory()) this.#skipChanged(path);
    else if (this.#plan.changes.some((other) => other.after.kind === "absent" && other.path.startsWith(inRival))) {
      fs.renameSync(nativePath(join(dirname(full), rival)), nativePath(full));
    }
  }

  /** Gives the mode that it got. */
  #writeFile(temporary: string | Buffer, { hash, mode }: FileEntry, replaced: string): number {
    const bytes = this.#contents.get(hash) ?? this.#objects.get(hash, replaced);
    return withFile(temporary, "wx", (fd) => {
      fs.writeFileSync(fd, bytes);
      const made = fs.fstatSync(fd);
      // As root, in a container for example, the file must stay with its owner. Some drives refuse any chown.
      const old = process.getuid?.() === 0 ? statOrEntry(replaced) : made;
      if (!("kind" in old) && (old.uid !== made.uid || old.gid !== made.gid)) fs.fchownSync(fd, old.uid, old.gid);
      return setMode(mode, {
        madeWith: PRIVATE_MODE,
        read: () => fs.fstatSync(fd).mode,
        write: (wanted) => fs.fchmodSync(fd, wanted),
      });
    });
  }

  #temporary(full: string): string {
    return join(dirname(full), `.timeloom-${this.#plan.id}.tmp`);
  }

  #skipChanged(path: string): void {
    const message = t("it changed after the preview", "预览之后它又被改动了");
    this.#skipped.set(path, { path, reason: "changed", message });
  }
}

/**
 * The name, in another case, of what a write to this path would replace. A network drive may still answer for a name
 * that has just been removed, so the listing has the last word.
 */
function rivalOf(full: string): string | undefined {
  return "kind" in statOrEntry(full) ? undefined : alike(namesIn(dirname(full)), basename(full));
}

function holds(entry: Entry, hash: Hash): boolean {
  return entry.kind === "file" && entry.hash === hash;
}

/** A file or a link is replaced in one rename. A folder can neither replace nor be replaced in that way. */
function needsRemoval({ before, after }: FileChange): boolean {
  if (before.kind === "absent") return false;
  return after.kind === "absent" || (before.kind === "folder") !== (after.kind === "folder");
}

import { closeSync, type FSWatcher, openSync, readFileSync, unlinkSync, watch } from "node:fs";
import { basename, join } from "node:path";
import { hasCode, unlessMissing } from "../../errors.ts";
import { processStamp } from "../../lock.ts";
import { childPath, decodePath, nativePath } from "../paths.ts";
import { isLocal } from "./disk.ts";
import type { LiveFolder } from "./live-tree.ts";

const COOKIE_TIMEOUT_MS = 1000;
const MAX_DIRTY_PATHS = 20_000;

// All the watchers of a thread share one kernel queue, which keeps events in order but overflows silently.
let events = 0;
let cookies = 0;

/** Collects the paths in one tracked folder that have changed. Only Linux orders events well enough for this. */
export class Watch {
  readonly #top: string;
  readonly #cookieDir: string;
  readonly #localDevices = new Set<number>();
  #cookieWatcher: FSWatcher | undefined;
  #awaited: { cookie: string; arrived(): void } | undefined;
  #safeEvents = 0;
  #eventsSeen = events;
  /** "" stands for everything. */
  #dirty = new Set<string>();
  /** A folder could not be watched, so the events say nothing for sure. */
  broken = false;

  constructor(top: string, cookieDir: string) {
    this.#top = top;
    this.#cookieDir = cookieDir;
  }

  /** Call it before listing the folder. A watch follows an inode, so it is renewed each time the path is visited. */
  add(folder: LiveFolder, device: number): void {
    if (this.broken) return;
    const path = nativePath(join(this.#top, folder.path));
    const previous = folder.watcher;
    folder.watcher = undefined;
    try {
      if (!this.#localDevices.has(device) && !isLocal(path)) this.broken = true;
      this.#localDevices.add(device);
      folder.watcher = watch(path, { encoding: "buffer" }, (_, name) => this.#saw(folder, name));
      folder.watcher.on("error", () => this.mark(""));
    } catch (error) {
      // A folder that has gone or cannot be read is recorded as such, and its parent's watch sees that change.
      if (!hasCode(error, "ENOENT", "ENOTDIR", "EACCES")) this.broken = true;
    }
    previous?.close();
  }

  mark(path: string): void {
    this.#dirty.add(this.#dirty.size < MAX_DIRTY_PATHS ? path : "");
  }

  /** Every path that changed before this call, parents first; undefined if the whole folder must be scanned. */
  async takeDirty(): Promise<string[] | undefined> {
    const complete = await this.#barrier();
    const overflowed = events - this.#eventsSeen > this.#safeEvents;
    const dirty = this.#dirty;
    this.#eventsSeen = events;
    this.#dirty = new Set();
    return complete && !overflowed && !dirty.has("") ? [...dirty].sort() : undefined;
  }

  close(): void {
    this.#cookieWatcher?.close();
  }

  #saw(folder: LiveFolder, bytes: Buffer | null): void {
    events++;
    const name = bytes && decodePath(bytes);
    // An event about the watched folder itself carries its own name. For the top folder no parent reports it.
    if (!name || (folder.path === "" && name === basename(this.#top))) this.mark("");
    else if (name === ".gitignore" || name === ".git") this.mark(folder.path);
    else this.mark(childPath(folder.path, name));
  }

  /** Creates a file in the store and waits for its event, by when all earlier events have arrived. */
  #barrier(): Promise<boolean> {
    const cookie = `${processStamp()}.cookie-${Math.random().toString(36).slice(2)}-${++cookies}`;
    try {
      this.#cookieWatcher ??= this.#watchCookies();
      closeSync(openSync(join(this.#cookieDir, cookie), "wx", 0o600));
      unlinkSync(join(this.#cookieDir, cookie));
    } catch {
      // Without a cookie, as on a full disk, a full scan gives the same answer.
      return Promise.resolve(false);
    }
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, COOKIE_TIMEOUT_MS, false);
      const arrived = (): void => {
        clearTimeout(timer);
        resolve(true);
      };
      this.#awaited = { cookie, arrived };
    });
  }

  #watchCookies(): FSWatcher {
    const limit = unlessMissing(() => readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    this.#safeEvents = Number(limit ?? 16_384) / 2;
    return watch(this.#cookieDir, (_, name) => {
      events++;
      if (name === this.#awaited?.cookie) this.#awaited.arrived();
    });
  }
}

/** Stops watching a folder and all below it. */
export function unwatch(top: LiveFolder): void {
  for (const folder of top.folders()) {
    // Ending a watch queues an event that no listener gets.
    if (folder.watcher) events++;
    folder.watcher?.close();
    folder.watcher = undefined;
  }
}

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { chmod, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { describeError, hasCode, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { isAlive, processStamp } from "../lock.ts";
import { Signal } from "../signal.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { chooseCopies, copyInBackground, DEPENDENCY_FOLDERS } from "./dependencies.ts";
import { type BranchPlaces, branchPlaces, isBranchFolder, newBranchTop } from "./places.ts";
import { hasOwnObjects, makePrivateRepository, sourceRepository } from "./private-repository.ts";

export { isBranchFolder };

export interface BranchFolderSpec {
  store: ObjectStore;
  dataDir: string;
  /** The folder that it branches from, whose repository and dependency folders it takes. */
  source: string;
  snapshot: Snapshot;
  /** Patterns, as in .gitignore, for more of what the snapshot left out. */
  copy: readonly string[];
  /** The user's set-up command. With one, the usual dependency folders are not copied. */
  setup?: ((folder: string, signal: AbortSignal) => Promise<void>) | undefined;
}

export interface BranchFolderStatus {
  phase: "files" | "dependencies" | "setup" | "ready" | "failed";
  /** In files. While dependencies are copied, `total` is 0: counting them first would take as long. */
  done: number;
  total: number;
  /** What went wrong, for the user. Unless the phase is "failed", the folder is usable all the same. */
  problems: readonly string[];
  /** The ignored folders and large files of the source that the branch does not have. */
  leftOut: readonly string[];
}

/** The folders that this process is still making, by their top. */
const underWay = new Map<string, BranchFolder>();

/** A branch's own folder while it is being made. */
export class BranchFolder {
  readonly path: string;
  readonly changed = new Signal<BranchFolderStatus>();
  /** Its files and its repository are there. Tools must wait for this. */
  readonly ready: Promise<void>;
  /** Its dependencies are there too, or `status.problems` says why not. Never rejects. */
  readonly prepared: Promise<void>;
  status: BranchFolderStatus = { phase: "files", done: 0, total: 0, problems: [], leftOut: [] };
  readonly #spec: BranchFolderSpec;
  readonly #places: BranchPlaces;
  readonly #cancelled = new AbortController();

  constructor(path: string, spec: BranchFolderSpec, hasFiles: boolean) {
    this.path = path;
    this.#spec = spec;
    this.#places = branchPlaces(spec.dataDir, path);
    mkdirSync(join(spec.dataDir, "branches"), { recursive: true, mode: 0o700 });
    this.#mark(hasFiles ? "dependencies" : "files");
    mkdirSync(path, { recursive: true, mode: 0o700 });
    underWay.set(this.#places.top, this);
    this.ready = hasFiles ? Promise.resolve() : this.#writeFiles();
    this.prepared = this.ready
      .then(() => this.#prepare())
      .catch((error: unknown) => this.#report({ phase: "failed", problems: [describeError(error)] }))
      .finally(() => underWay.delete(this.#places.top));
  }

  /** Stops copying dependencies and ends the set-up command. */
  cancel(): Promise<void> {
    this.#cancelled.abort();
    return this.prepared;
  }

  async #writeFiles(): Promise<void> {
    const { store, dataDir, source, snapshot } = this.#spec;
    const fromBranch = isBranchFolder(dataDir, source);
    const files = store.fill(this.path, snapshot.root, (done, total) => this.#report({ done, total }));
    const repository = makePrivateRepository({
      places: this.#places,
      source,
      fromBranch,
      commit: snapshot.gitHead,
    }).catch((error: unknown) => this.#problem(t("git will not work in this branch", "该分支中无法使用 git"), error));
    await files.finally(() => repository);
    this.#mark("dependencies");
  }

  async #prepare(): Promise<void> {
    const { store, setup } = this.#spec;
    const signal = AbortSignal.any([store.closed, this.#cancelled.signal]);
    try {
      await this.#copyDependencies(signal);
      if (setup) this.#report({ phase: "setup" });
      await setup?.(this.path, signal);
    } catch (error) {
      // The marker stays, so that the work is taken up again when the session next opens.
      if (signal.aborted) return;
      this.#problem(t("The branch's dependencies are not ready", "该分支的依赖未准备好"), error);
    }
    rmSync(this.#places.marker, { force: true });
    this.#report({ phase: "ready" });
  }

  async #copyDependencies(signal: AbortSignal): Promise<void> {
    const { store, source, snapshot, copy, setup } = this.#spec;
    const uncaptured = [...(await store.uncaptured(snapshot.root)).keys()];
    if (uncaptured.length === 0) return;
    const chosen = await chooseCopies(uncaptured, setup ? copy : [...DEPENDENCY_FOLDERS, ...copy], source, this.path);
    const leftOut = uncaptured.filter((path) => !chosen.includes(path));
    this.#report({ phase: "dependencies", done: 0, total: 0, leftOut });
    if (chosen.length === 0 || source === this.path) return;
    const copies = chosen.map((path) => ({ from: join(source, path), to: join(this.path, path) }));
    await copyInBackground({ staging: this.#places.staging, copies }, signal, (done) => this.#report({ done }));
  }

  #mark(stage: "files" | "dependencies"): void {
    writeFileSync(this.#places.marker, `${processStamp()} ${stage}`, { mode: 0o600 });
  }

  #problem(what: string, error: unknown): void {
    this.#report({ problems: [...this.status.problems, `${what}: ${describeError(error).trim()}`] });
  }

  #report(change: Partial<BranchFolderStatus>): void {
    this.status = { ...this.status, ...change };
    this.changed.emit(this.status);
  }
}

/** Starts to make a folder that holds a snapshot. Its path is known, and exists, at once. */
export function createBranchFolder(spec: BranchFolderSpec & { name: string }): BranchFolder {
  const subfolder = sourceRepository(spec.source)?.subfolder ?? "";
  return new BranchFolder(join(newBranchTop(spec.dataDir, spec.name), subfolder), spec, false);
}

/** What is left to do for a branch's folder that is missing, or whose making was cut short. */
export function unfinishedWork(dataDir: string, path: string): "files" | "dependencies" | undefined {
  const { top, marker } = branchPlaces(dataDir, path);
  if (underWay.has(top)) return undefined;
  if (!existsSync(path)) return "files";
  const [stamp, stage] = unlessMissing(() => readFileSync(marker, "utf8"))?.split(" ") ?? [];
  if (stamp === undefined || (stamp !== processStamp() && isAlive(stamp))) return undefined;
  return stage === "dependencies" ? stage : "files";
}

/** Whether a branch's folder lacks some of its files, and this process is not about to write them. */
export function isHalfFilled(dataDir: string, path: string): boolean {
  if (!isBranchFolder(dataDir, path)) return false;
  const { top, marker } = branchPlaces(dataDir, path);
  const mark = unlessMissing(() => readFileSync(marker, "utf8"));
  return mark !== undefined && !mark.endsWith(" dependencies") && !underWay.has(top);
}

/** Does the `unfinishedWork`, if there is any, and gives the folder while it is being made. */
export function ensureBranchFolder(spec: BranchFolderSpec & { path: string }): BranchFolder | undefined {
  const work = unfinishedWork(spec.dataDir, spec.path);
  if (work) return new BranchFolder(spec.path, spec, work === "dependencies");
  return underWay.get(branchPlaces(spec.dataDir, spec.path).top);
}

/** The caller takes a snapshot first. Commits made in the branch are kept, and come back if it is rebuilt. */
export async function removeBranchFolder(store: ObjectStore, dataDir: string, path: string): Promise<void> {
  const { top, marker, staging, keptRepository } = branchPlaces(dataDir, path);
  await underWay.get(top)?.cancel();
  await store.untrack(path);
  if (hasOwnObjects(top)) renameSync(join(top, ".git"), keptRepository);
  // Moved aside first: half a folder must never pass for the branch's files.
  await removeTree(staging);
  unlessMissing(() => renameSync(top, staging));
  rmSync(marker, { force: true });
  await removeTree(staging);
}

/** Also removes read-only folders, such as those of Go's module cache. */
async function removeTree(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch (error) {
    if (!hasCode(error, "EACCES")) throw error;
    await openUp(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function openUp(folder: string): Promise<void> {
  try {
    await chmod(folder, 0o700);
    for (const child of await readdir(folder, { withFileTypes: true })) {
      if (child.isDirectory()) await openUp(join(folder, child.name));
    }
  } catch (error) {
    // The failed removal may still be at work on other parts.
    if (!hasCode(error, "ENOENT")) throw error;
  }
}

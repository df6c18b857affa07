import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";
import type { FileChange, SnapshotRules } from "../../../src/core/snapshot/types.ts";
import { type Files, tempFolder } from "../../support/folders.ts";

export function openStore(dir = tempFolder()) {
  const store = new ObjectStore(dir);
  onTestFinished(() => store.close());
  return store;
}

/** A tracked folder and its first snapshot. */
export async function tracked(files: Files, rules: Partial<SnapshotRules> = {}, prepare?: (folder: string) => void) {
  const folder = tempFolder(files);
  prepare?.(folder);
  const store = openStore();
  const tracker = store.track(folder, rules);
  const { root } = await tracker.capture();
  const changes = async (from = root) => store.diff(from, (await tracker.capture()).root);
  const entry = async (path: string, at?: string) =>
    (await store.lookup(at ?? (await tracker.capture()).root, [path])).get(path);
  return { folder, store, tracker, root, changes, entry, at: (path: string) => join(folder, path) };
}

export function reversed(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** Every name, mode and content in a folder, read without any of the product's code. */
export function onDisk(folder: string | Buffer, prefix = "", found: Record<string, string> = {}) {
  for (const name of readdirSync(folder, "buffer")) {
    const path = Buffer.concat([Buffer.from(folder), Buffer.from("/"), name]);
    const key = prefix + name.toString("latin1");
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) found[key] = `link ${readlinkSync(path, "latin1")}`;
    else if (stats.isFile()) found[key] = `${mode} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`;
    else if (stats.isDirectory()) onDisk(path, `${key}/`, Object.assign(found, { [key]: `folder ${mode}` }));
  }
  return found;
}

export function git(cwd: string, ...args: string[]) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8" }).trimEnd();
}

export function commitAll(folder: string) {
  git(folder, "init", "-q");
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "first");
}

export function manyFiles(count: number, text = "first"): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`d${n % 20}/f${n}.txt`, `${text} ${n}\n`]));
}

const OTHER_PROCESS = fileURLToPath(new URL("other-process.ts", import.meta.url));

/** Starts a job of other-process.ts, and waits until it says that it has begun. */
export async function otherProcess(...args: string[]) {
  const child = spawn(process.execPath, [OTHER_PROCESS, ...args], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "close");
  const [said] = await Promise.race([once(child.stdout, "data"), ended]);
  const kill = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  return { said: String(said).trim(), ended, kill };
}

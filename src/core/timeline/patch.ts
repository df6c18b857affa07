import { ABSENT } from "../snapshot/entries.ts";
import { nativePath } from "../snapshot/paths.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Entry, FileChange } from "../snapshot/types.ts";
import { inBatches } from "./batches.ts";
import { bytesOf, hashesOf, isFileChange, requireObjects } from "./change-set.ts";
import type { FileStat } from "./types.ts";

// Unified diffs and line counts. Text is held as latin1, a character for each byte, so any encoding comes out intact.

const REMEMBERED_COUNTS = 2000;

type Counts = Pick<FileStat, "added" | "removed" | "binary">;

/** A prompt, its step and its branch all count the same change, and the branch does so again after every turn. */
const counted = new WeakMap<ObjectStore, Map<string, Counts>>();

export async function measureChange(store: ObjectStore, change: FileChange): Promise<FileStat> {
  const known = counted.getOrInsertComputed(store, () => new Map<string, Counts>());
  const sides = [change.before, change.after];
  const key = sides.map((entry) => (entry.kind === "file" ? entry.hash : JSON.stringify(entry))).join();
  const remembered = known.get(key);
  if (remembered) return { ...change, ...remembered };

  const stored = await store.hasAll(hashesOf(sides));
  const diff = stored ? await store.compare(change.before, change.after) : undefined;
  const counts = { added: diff?.added ?? 0, removed: diff?.removed ?? 0, binary: !diff };
  if (known.size >= REMEMBERED_COUNTS) known.clear();
  if (stored) known.set(key, counts);
  return { ...change, ...counts };
}

/** Git knows two modes for a file, and warns of any other. */
function gitMode(entry: Entry): string | undefined {
  if (entry.kind === "link") return "120000";
  if (entry.kind !== "file") return undefined;
  return entry.mode & 0o100 ? "100755" : "100644";
}

/** A change of mode that git would not see is still shown, in full. */
function modeLines({ before, after }: FileChange): string[] {
  if (before.kind !== "file" || after.kind !== "file" || before.mode === after.mode) return [];
  const seen = gitMode(before) !== gitMode(after);
  const [old, next] = [before, after].map((entry) => (seen ? gitMode(entry) : (0o100000 | entry.mode).toString(8)));
  return [`old mode ${old}`, `new mode ${next}`];
}

/** Quoted as git does it, if it holds quotes, control characters or bytes that are not UTF-8. */
function sideName(side: string, path: string): string {
  const name = `${side}/${path.replace(/^\//, "")}`;
  const escaped = name.replace(/["\\\p{Cc}\p{Cs}]/gu, (char) =>
    Array.from(Buffer.from(nativePath(char)), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
  );
  return Buffer.from(escaped === name ? name : `"${escaped}"`).toString("latin1");
}

async function filePatch(store: ObjectStore, change: FileChange): Promise<string[]> {
  const { path, before, after } = change;
  const [a, b] = [sideName("a", path), sideName("b", path)];
  const header = [`diff --git ${a} ${b}`];
  if (before.kind === "uncaptured" || after.kind === "uncaptured") return [...header, "Not captured"];
  const [oldMode, newMode] = [gitMode(before), gitMode(after)];
  if (oldMode && newMode && before.kind !== after.kind) {
    // For git, a file and a link take each other's place by a removal and a creation.
    const removal = await filePatch(store, { path, before, after: ABSENT });
    return removal.concat(await filePatch(store, { path, before: ABSENT, after }));
  }
  if (!oldMode) header.push(`new file mode ${newMode}`);
  else if (!newMode) header.push(`deleted file mode ${oldMode}`);
  else header.push(...modeLines(change));
  if (before.kind === "file" && after.kind === "file" && before.hash === after.hash) return header;
  const [from, to] = [oldMode ? a : "/dev/null", newMode ? b : "/dev/null"];
  const diff = await store.compare(before, after);
  if (!diff) return [...header, `Binary files ${from} and ${to} differ`];
  if (!diff.hunks) return header;
  // The tab tells `patch` where a name with a space in it ends.
  const named = (name: string): string => (name.includes(" ") ? `${name}\t` : name);
  return [...header, `--- ${named(from)}`, `+++ ${named(to)}`, diff.hunks];
}

/** A unified diff in git's form, one file at a time. */
export async function* patches(store: ObjectStore, changes: readonly FileChange[]): AsyncGenerator<Buffer> {
  await requireObjects(store, hashesOf(changes.flatMap(({ before, after }) => [before, after])));
  for await (const lines of inBatches(changes.filter(isFileChange), (change) => filePatch(store, change), bytesOf)) {
    yield Buffer.from(`${lines.join("\n")}\n`, "latin1");
  }
}

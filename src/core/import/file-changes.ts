import { readFileSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import * as v from "valibot";
import defaults from "../../../config/defaults.json" with { type: "json" };
import { unlessMissing } from "../errors.ts";
import { isWithin, realPath } from "../permissions/real-path.ts";
import type { ToolUseBlock } from "../session/content.ts";
import { MB } from "../snapshot/entries.ts";
import type { ImportedChange } from "../timeline/import.ts";
import type { ImportedEdit, ImportedTurn } from "./conversation.ts";
import { backupsBefore, type Transcript } from "./transcript.ts";

// Claude Code keeps each file as it was before a prompt. What the prompt made of it is found by doing its edits again,
// so that changes which the user made between prompts are not taken for the agent's.

/** The size up to which a checkpoint takes a file by default. */
export const MAX_BACKUP_BYTES: number = defaults.checkpoints.maxFileMb * MB;

const Edit = v.object({ old_string: v.string(), new_string: v.string(), replace_all: v.optional(v.boolean()) });
const Edits = v.object({ edits: v.array(Edit) });

/** A file's bytes, or no bytes if there was no such file. */
interface Version {
  bytes: Buffer | undefined;
  mode?: number;
}

export interface BackupSource {
  transcript: Transcript;
  /** Where this session's backup files are. */
  folder: string;
  /** The session's folder as the transcript names it, and its real path. */
  cwd: string;
  root: string;
}

/** Undefined if the backup is gone or too large. */
function versionIn(
  known: Map<string, string | null>,
  { folder, cwd }: BackupSource,
  path: string,
): Version | undefined {
  const key = [relative(cwd, path), path].find((name) => known.has(name));
  const name = key === undefined ? undefined : known.get(key);
  if (!name) return name === null ? { bytes: undefined } : undefined;
  const file = join(folder, basename(name));
  const stats = unlessMissing(() => statSync(file));
  if (!stats?.isFile() || stats.size > MAX_BACKUP_BYTES) return undefined;
  return { bytes: readFileSync(file), mode: (stats.mode & 0o777) | 0o200 };
}

/** Undefined if the call cannot be done again on these bytes. Latin-1 keeps every byte as it is. */
function redo(bytes: Buffer | undefined, { name, input }: ToolUseBlock): Buffer | undefined {
  if (name === "Write" && typeof input.content === "string") return Buffer.from(input.content);
  const edits = v.is(Edit, input) ? [input] : v.is(Edits, input) ? input.edits : undefined;
  let text = bytes?.toString("latin1") ?? "";
  const asStored = (part: string): string =>
    Buffer.from(text.includes("\r\n") ? part.replace(/\r?\n/g, "\r\n") : part).toString("latin1");
  for (const edit of edits ?? []) {
    const [from, to] = [asStored(edit.old_string), asStored(edit.new_string)];
    if (!text.includes(from) || (from === "" && text !== "")) return undefined;
    text = edit.replace_all ? text.replaceAll(from, () => to) : text.replace(from, () => to);
  }
  return edits && Buffer.from(text, "latin1");
}

/** What one prompt changed inside its folder, a file at a time. Undefined for one that cannot be brought along. */
export function* changesOf(source: BackupSource, turn: ImportedTurn): Generator<ImportedChange | undefined> {
  if (turn.edits.length === 0) return;
  const [atStart, atEnd] = [
    backupsBefore(source.transcript, turn.uuid),
    backupsBefore(source.transcript, turn.next?.uuid),
  ];
  const changeOf = (named: string, edits: readonly ImportedEdit[]): ImportedChange | undefined => {
    // A rewind writes these paths, so a transcript must not be able to name one elsewhere.
    const path = realPath(resolve(source.root, relative(source.cwd, named)));
    const inside =
      isWithin(source.root, path) && path !== source.root && !relative(source.root, path).split(sep).includes(".git");
    const before = inside ? versionIn(atStart, source, named) : undefined;
    if (!before) return undefined;
    let bytes = before.bytes;
    const redone = edits.every(({ call }) => {
      bytes = redo(bytes, call.read());
      return bytes !== undefined;
    });
    const after = redone ? { bytes } : versionIn(atEnd, source, named);
    const mode = unlessMissing(() => statSync(path).mode & 0o777) ?? before.mode;
    return after && { path, before: before.bytes, after: after.bytes, mode };
  };
  for (const [named, edits] of Map.groupBy(turn.edits, ({ path }) => resolve(source.cwd, path))) {
    yield changeOf(named, edits);
  }
}

import { readFileSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../errors.ts";
import { isWithin, realPath } from "../permissions/real-path.ts";
import type { ToolUseBlock } from "../session/content.ts";
import type { ImportedChange } from "../timeline/import.ts";
import type { ImportedTurn } from "./conversation.ts";
import type { Transcript } from "./transcript.ts";

// Claude Code keeps each file as it was before a prompt. What the prompt made of it is found by doing its edits again,
// so that changes which the user made between prompts are not taken for the agent's.

const WRITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const Edit = v.object({ old_string: v.string(), new_string: v.string(), replace_all: v.optional(v.boolean()) });
const Edits = v.object({ edits: v.array(Edit) });

/** A file's bytes, or no bytes if there was no such file. */
interface Version {
  bytes: Buffer | undefined;
  mode?: number;
}

export interface BackupSource {
  backups: Transcript["backups"];
  /** Where this session's backup files are. */
  folder: string;
  /** The session's folder as the transcript names it, and its real path. */
  cwd: string;
  root: string;
}

/** Undefined if the backup is gone. */
function versionBefore(
  { backups, folder, cwd }: BackupSource,
  turn: ImportedTurn | undefined,
  path: string,
): Version | undefined {
  const known = backups.get(turn?.uuid ?? "");
  const key = [relative(cwd, path), path].find((name) => known?.has(name));
  const name = key === undefined ? undefined : known?.get(key);
  if (!name) return name === null ? { bytes: undefined } : undefined;
  const file = join(folder, basename(name));
  const stats = unlessMissing(() => statSync(file));
  return stats?.isFile() ? { bytes: readFileSync(file), mode: (stats.mode & 0o777) | 0o200 } : undefined;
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

/** What one prompt changed inside its folder, and how many files cannot be brought along. */
export function changesOf(source: BackupSource, turn: ImportedTurn): { changes: ImportedChange[]; lost: number } {
  const callsByPath = new Map<string, ToolUseBlock[]>();
  for (const call of turn.calls.filter(({ name }) => WRITING_TOOLS.includes(name))) {
    const given = call.input.file_path ?? call.input.notebook_path;
    if (typeof given !== "string" || given.includes("\0")) continue;
    const path = resolve(source.cwd, given);
    callsByPath.getOrInsert(path, []).push(call);
  }
  const changes = [...callsByPath].flatMap(([named, calls]): ImportedChange[] => {
    // A rewind writes these paths, so a transcript must not be able to name one elsewhere.
    const path = realPath(resolve(source.root, relative(source.cwd, named)));
    const inside =
      isWithin(source.root, path) && path !== source.root && !relative(source.root, path).split(sep).includes(".git");
    const before = inside ? versionBefore(source, turn, named) : undefined;
    if (!before) return [];
    let bytes = before.bytes;
    const redone = calls.every((call) => {
      bytes = redo(bytes, call);
      return bytes !== undefined;
    });
    const after = redone ? { bytes } : versionBefore(source, turn.next, named);
    const mode = unlessMissing(() => statSync(path).mode & 0o777) ?? before.mode;
    return after ? [{ path, before: before.bytes, after: after.bytes, mode }] : [];
  });
  return { changes, lost: callsByPath.size - changes.length };
}

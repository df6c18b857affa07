import { plural, type Scope, shownPath, ToolError, type ToolOutput, textPatch } from "timeloom/plugin";
import { type Codec, codecFor } from "./codec.ts";
import { checkSize, readBytes, writeBytes } from "./disk.ts";
import { BOM, lineEndAt, withoutBom } from "./line-ends.ts";
import { replaceText } from "./replace.ts";
import { fingerprint, lastSeen, markSeen } from "./seen.ts";
import type { EditInput, FileInput, WriteInput } from "./tools.ts";

/** A planned change. The approval shows it, and it is planned again from the disk when it runs. */
interface Change {
  path: string;
  before: Buffer | undefined;
  after: Buffer;
  oldText: string | undefined;
  newText: string;
  encoding: string | undefined;
  summary: string;
}

interface Opened {
  path: string;
  bytes: Buffer | undefined;
  wasRead: boolean;
  /** The encoding that the file was last read in, and the one that it is to have. */
  readAs: Codec;
  codec: Codec;
}

async function open(input: FileInput, scope: Scope): Promise<Opened> {
  const path = scope.resolve(input.file_path);
  const seen = lastSeen(scope, path);
  const readAs = await codecFor(seen?.encoding);
  const codec = input.encoding ? await codecFor(input.encoding) : readAs;
  const bytes = readBytes(path);
  if (bytes && seen && seen.hash !== fingerprint(bytes)) {
    throw new ToolError({
      en: `${path} has changed since it was read. Read it again, then redo the change.`,
      zh: `${path} 在读取之后有了变化，需要重新读取再修改。`,
    });
  }
  return { path, bytes, wasRead: seen !== undefined, readAs, codec };
}

async function planWrite(input: WriteInput, scope: Scope): Promise<Change> {
  const { path, bytes, wasRead, readAs, codec } = await open(input, scope);
  if (bytes?.length && !wasRead)
    throw new ToolError({
      en: `${path} exists and has not been read. Read it before replacing it.`,
      zh: `${path} 已存在但尚未读取，需要先读取才能覆盖。`,
    });
  const oldText = bytes && readAs.decode(path, bytes);
  const newText = inStyleOf(oldText ?? "", input.content, codec.name === readAs.name);
  const after = codec.encode(newText);
  checkSize(path, after.length);
  const summary = `${bytes ? "Replaced" : "Created"} ${shownPath(scope.workspace, path)}.`;
  return { path, before: bytes, after, oldText, newText, encoding: codec.name, summary };
}

/** The model sees neither a byte order mark nor line ends, so it cannot be asked to repeat them. */
function inStyleOf(old: string, content: string, keepsBom: boolean): string {
  const text = content.includes("\r") ? content : content.replaceAll("\n", lineEndAt(old, 0));
  return keepsBom && old.startsWith(BOM) ? BOM + withoutBom(text) : text;
}

async function planEdit(input: EditInput, scope: Scope): Promise<Change> {
  if (input.old_string === input.new_string)
    throw new ToolError({ en: "old_string and new_string are the same.", zh: "替换前后的文本相同。" });
  const { path, bytes, codec } = await open(input, scope);
  if (input.old_string === "") {
    if (bytes?.length)
      throw new ToolError({
        en: `old_string is empty, but ${path} is not. Give the text to replace.`,
        zh: `没有给出要替换的文本，而 ${path} 不是空文件。`,
      });
    return planWrite({ ...input, content: input.new_string }, scope);
  }
  if (!bytes) throw new ToolError({ en: `${path} does not exist. Use Write to create it.`, zh: `${path} 不存在。` });
  const oldText = codec.decode(path, bytes);
  if (codec.name && !codec.encode(oldText).equals(bytes)) {
    throw new ToolError({
      en: `Saving ${path} as ${codec.name} would change bytes outside the edit. Try a closer encoding.`,
      zh: `以 ${codec.name} 保存 ${path} 会改动编辑范围之外的字节，需要换用更接近的编码。`,
    });
  }
  const { text, count } = replaceText(
    withoutBom(oldText),
    input.old_string,
    input.new_string,
    input.replace_all ?? false,
  );
  const newText = oldText.startsWith(BOM) ? BOM + text : text;
  const after = codec.encode(newText);
  checkSize(path, after.length);
  const summary = `Edited ${shownPath(scope.workspace, path)}: ${plural(count, "replacement")}.`;
  return { path, before: bytes, after, oldText, newText, encoding: codec.name, summary };
}

function diffOf({ path, oldText, newText }: Change, scope: Scope): Promise<string> {
  return textPatch(shownPath(scope.workspace, path), oldText, newText);
}

async function apply(change: Change, scope: Scope): Promise<ToolOutput> {
  writeBytes(change.path, change.before, change.after);
  markSeen(scope, change.path, change.after, change.encoding);
  return { content: change.summary, diff: await diffOf(change, scope) };
}

export async function previewWrite(input: WriteInput, scope: Scope): Promise<string> {
  return diffOf(await planWrite(input, scope), scope);
}

export async function write(input: WriteInput, scope: Scope): Promise<ToolOutput> {
  return apply(await planWrite(input, scope), scope);
}

export async function previewEdit(input: EditInput, scope: Scope): Promise<string> {
  return diffOf(await planEdit(input, scope), scope);
}

export async function edit(input: EditInput, scope: Scope): Promise<ToolOutput> {
  return apply(await planEdit(input, scope), scope);
}

import { realPath, type Scope, shownPath, type Tool, type ToolAccess } from "timeloom/plugin";

export interface FileInput {
  file_path: string;
  encoding?: string;
}

export type ReadInput = { file_path: string; encoding?: string; offset?: number; limit?: number };

export interface WriteInput extends FileInput {
  content: string;
}

export interface EditInput extends FileInput {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

const file_path = { type: "string", minLength: 1, description: "Absolute, or relative to the working folder." };
const encoding = {
  type: "string",
  description: "Only for a file that is not UTF-8: gbk, gb18030, big5, shift_jis, latin1, utf-16le… It is remembered.",
};

function title(input: FileInput, scope: Scope): string {
  return shownPath(scope.workspace, scope.resolve(input.file_path));
}

/** A write through a link changes its target, so the checkpoint needs that path too. */
function access(input: FileInput, scope: Scope): ToolAccess {
  const path = scope.resolve(input.file_path);
  return { kind: "files", paths: [...new Set([path, realPath(path)])] };
}

export const readTool: Tool<ReadInput> = {
  name: "Read",
  description: `Reads a text file, or shows you a PNG, JPEG, GIF or WebP image.
Each line comes after its number and a tab, which are not part of the file. You get up to 2,000 lines at a time; the result says where to go on if there are more.
When you need several files, ask for them all in one reply.`,
  inputSchema: {
    type: "object",
    properties: {
      file_path,
      offset: { type: "integer", minimum: 0, description: "The first line to read, counting from 1." },
      limit: { type: "integer", minimum: 1, description: "How many lines to read." },
      encoding,
    },
    required: ["file_path"],
  },
  effect: "read",
  title,
  access,
  run: async (input, scope) => (await import("./read.ts")).read(input, scope),
};

export const writeTool: Tool<WriteInput> = {
  name: "Write",
  description: `Creates a file, with any missing folders, or replaces all of one.
A file that exists must have been read first, and keeps its encoding and line ends. To change part of a file, use Edit.`,
  inputSchema: {
    type: "object",
    properties: { file_path, content: { type: "string" }, encoding },
    required: ["file_path", "content"],
  },
  effect: "write",
  title,
  access,
  preview: async (input, scope) => (await import("./change.ts")).previewWrite(input, scope),
  run: async (input, scope) => (await import("./change.ts")).write(input, scope),
};

export const editTool: Tool<EditInput> = {
  name: "Edit",
  description: `Replaces one piece of text in a file, and leaves every other byte as it is.
Copy old_string from the file, without Read's line numbers, and include enough of its surroundings to match in one place only. Write line ends as \\n whatever the file uses.
It fails if the file has changed since you read it; then read it again.`,
  inputSchema: {
    type: "object",
    properties: {
      file_path,
      old_string: { type: "string" },
      new_string: { type: "string" },
      replace_all: { type: "boolean", description: "Replace every occurrence, as in a rename." },
      encoding,
    },
    required: ["file_path", "old_string", "new_string"],
  },
  effect: "write",
  title,
  access,
  preview: async (input, scope) => (await import("./change.ts")).previewEdit(input, scope),
  run: async (input, scope) => (await import("./change.ts")).edit(input, scope),
};

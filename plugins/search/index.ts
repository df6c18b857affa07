import { definePlugin, shownPath, type Tool } from "timeloom/plugin";
import { type GlobInput, globStart } from "./glob-start.ts";
import type { GrepInput } from "./grep.ts";

const path = { type: "string", description: "Where to search; the working folder by default." };
const count = (description: string): object => ({ type: "integer", minimum: 0, description });

const globTool: Tool<GlobInput> = {
  name: "Glob",
  description: `Finds files by name with a pattern such as src/**/*.{ts,tsx}. A pattern without a slash matches at any depth.
Gives up to 200 paths, most recently changed first. Files that .gitignore excludes are listed only if nothing else matches.`,
  inputSchema: {
    type: "object",
    properties: { pattern: { type: "string", minLength: 1 }, path },
    required: ["pattern"],
  },
  effect: "read",
  title: (input, scope) =>
    input.pattern + (input.path ? `  ${shownPath(scope.workspace, scope.resolve(input.path))}` : ""),
  access: (input, scope) => ({ kind: "files", paths: [globStart(input, scope).root] }),
  run: async (input, scope, call) => (await import("./glob.ts")).glob(input, scope, call.signal),
};

const grepTool: Tool<GrepInput> = {
  name: "Grep",
  description: `Searches the contents of files with ripgrep. The pattern is a Rust regular expression, so escape literal brackets and braces.
Hidden files are searched; binary files and those that .gitignore excludes are not, unless path names them.`,
  inputSchema: {
    type: "object",
    properties: {
      pattern: { type: "string" },
      path,
      glob: { type: "string", description: "Only files that match, such as *.{ts,tsx}." },
      type: { type: "string", description: "Only files of a ripgrep type, such as js, py or rust." },
      output_mode: {
        type: "string",
        enum: ["files_with_matches", "content", "count"],
        description: "Paths (the default), matching lines, or matching lines counted per file.",
      },
      "-i": { type: "boolean", description: "Ignore case." },
      "-n": { type: "boolean", description: "Number the lines; on by default." },
      "-o": { type: "boolean", description: "Give only the part that matches." },
      "-A": count("Lines after each match."),
      "-B": count("Lines before each match."),
      "-C": count("Lines on both sides of each match."),
      context: count("The same as -C."),
      head_limit: count("How many lines of results to give; 250 by default."),
      offset: count("How many lines of results to skip."),
      multiline: { type: "boolean", description: "Let a match span lines, and . match a line end." },
      encoding: { type: "string", description: "For files that are not UTF-8, such as gbk." },
    },
    required: ["pattern"],
  },
  effect: "read",
  title: globTool.title,
  access: (input, scope) => ({ kind: "files", paths: [scope.resolve(input.path || ".")] }),
  run: async (input, scope, call) => (await import("./grep.ts")).grep(input, scope, call.signal),
};

export default definePlugin({
  name: "search",
  setup(app) {
    app.addTool(globTool);
    app.addTool(grepTool);
  },
});

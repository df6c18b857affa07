import type { MarkdownFile } from "./front-matter.ts";

export { askTrust } from "./ask-trust.ts";
export type { Grant } from "./grants.ts";
export { claudeHome } from "./layers.ts";
export {
  choicesFor,
  parseKey,
  parseValue,
  type SettingRow,
  saveSetting,
  serverTarget,
  settingLine,
  settingRow,
  settingRows,
} from "./listing.ts";
export { markdownFilesIn } from "./markdown-files.ts";
export type { HookEvent, McpServer, Settings, ShellHook } from "./schema.ts";
export type { Origin, SaveTarget, SettingsStore, SourcedRule } from "./store.ts";
export type { MarkdownFile };

/** A Markdown file and its front matter. Throws a UserError that names the file if it cannot be used. */
export async function readMarkdownFile(file: string): Promise<MarkdownFile> {
  return (await import("./front-matter.ts")).readMarkdown(file);
}

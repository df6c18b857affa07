import { readdirSync, statSync } from "node:fs";
import { type InputBlock, type Scope, shownError, shownPath, t, textBlock } from "timeloom/plugin";
import { findMentions, type Mention } from "./mentions.ts";
import { read } from "./read.ts";
import { readTool } from "./tools.ts";

const MAX_ATTACHMENTS = 20;
const MAX_LISTED = 200;

/** The content of the files and images that a typed prompt names. */
export async function attachments(text: string, scope: Scope): Promise<InputBlock[]> {
  const mentions = findMentions(text, (path) => scope.resolve(path));
  if (mentions.length > MAX_ATTACHMENTS) {
    const message = t(
      `Only the first ${MAX_ATTACHMENTS} files were attached.`,
      `只附加了前 ${MAX_ATTACHMENTS} 个文件。`,
    );
    scope.notify(message, "warning");
  }
  const blocks: InputBlock[] = [];
  for (const mention of mentions.slice(0, MAX_ATTACHMENTS)) {
    const name = shownPath(scope.workspace, mention.path);
    try {
      const content = await contentOf(mention, scope);
      blocks.push(textBlock(`The user attached ${name}:`), ...content);
    } catch (error) {
      scope.notify(t(`${name} was not attached. `, `未能附加 ${name}。`) + shownError(error), "warning");
    }
  }
  return blocks;
}

async function contentOf({ path, lines }: Mention, scope: Scope): Promise<InputBlock[]> {
  const input = { file_path: path, ...lines };
  const verdict = await scope.permissions.judge({ tool: readTool, input, access: { kind: "files", paths: [path] } });
  // Naming a file on the screen is approval enough. A headless prompt may hold piped text that the user never saw.
  if (verdict.decision === "deny" || (verdict.decision === "ask" && !scope.ui)) throw new Error(verdict.reason);
  if (statSync(path).isDirectory()) return [textBlock(listing(path))];
  const { content } = await read(input, scope);
  return typeof content === "string" ? [textBlock(content)] : content;
}

function listing(folder: string): string {
  const names = readdirSync(folder, { withFileTypes: true }).map(
    (entry) => entry.name + (entry.isDirectory() ? "/" : ""),
  );
  const more = names.length > MAX_LISTED ? [`(${names.length - MAX_LISTED} more)`] : [];
  return [...names.slice(0, MAX_LISTED), ...more].join("\n") || "(The folder is empty.)";
}

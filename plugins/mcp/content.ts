import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { describeError, type InputBlock, imageBlock, textBlock } from "timeloom/plugin";
import * as v from "valibot";

const JsonText = v.pipe(v.string(), v.parseJson());

/** The bytes say what kind of image it is. Servers mislabel them, and the API then refuses the request. */
async function binaryBlock(mimeType: string | undefined, data: string): Promise<InputBlock> {
  const bytes = Buffer.from(data, "base64");
  const image = await imageBlock("The image", bytes).catch((error: unknown) => textBlock(`[${describeError(error)}]`));
  return image ?? textBlock(`[${mimeType ?? "Binary"} content of ${bytes.length} bytes, which cannot be shown]`);
}

async function toBlock(content: ContentBlock): Promise<InputBlock> {
  switch (content.type) {
    case "text":
      return textBlock(content.text);
    case "image":
    case "audio":
      return binaryBlock(content.mimeType, content.data);
    case "resource_link":
      return textBlock(`Resource ${content.name}: ${content.uri}`);
    case "resource": {
      const { resource } = content;
      return "text" in resource
        ? textBlock(`${resource.uri}\n${resource.text}`)
        : binaryBlock(resource.mimeType, resource.blob);
    }
  }
}

/** MCP content as the Messages API takes it. What it cannot take is named instead. */
export function toBlocks(content: readonly ContentBlock[]): Promise<InputBlock[]> {
  return Promise.all(content.map(toBlock));
}

/** Most servers send a result twice: as content, and as data, which some wrap in an object with one key. */
function repeats(data: unknown, content: readonly ContentBlock[]): boolean {
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const values = texts.map((text) => v.safeParse(JsonText, text).output);
  const forms = [content, texts, values, ...texts, ...values];
  const inner = typeof data === "object" && data !== null ? Object.values(data) : [];
  const candidates = inner.length === 1 && content.length > 0 ? [data, ...inner] : [data];
  return candidates.some((candidate) => forms.some((form) => isDeepStrictEqual(form, candidate)));
}

/** A tool's content, and its structured content unless that says the same. */
export async function resultBlocks({ content, structuredContent }: CallToolResult): Promise<InputBlock[]> {
  const blocks = await toBlocks(content);
  if (structuredContent === undefined || repeats(structuredContent, content)) return blocks;
  return [...blocks, textBlock(JSON.stringify(structuredContent))];
}

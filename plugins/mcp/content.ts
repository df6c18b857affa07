import type { ContentBlock } from "@modelcontextprotocol/client";
import { type ImageType, type InputBlock, textBlock } from "timeloom/plugin";

const IMAGE_TYPES: readonly ImageType[] = ["image/jpeg", "image/png", "image/gif", "image/webp"];
/** The API's limit for one image, in base64. */
const MAX_IMAGE_LENGTH = 5 * 1024 * 1024;

function binaryBlock(mimeType: string | undefined, data: string): InputBlock {
  const type = IMAGE_TYPES.find((known) => known === mimeType);
  if (type && data.length <= MAX_IMAGE_LENGTH)
    return { type: "image", source: { type: "base64", media_type: type, data } };
  return textBlock(
    `[${mimeType ?? "Binary"} content of ${Buffer.byteLength(data, "base64")} bytes, which cannot be shown]`,
  );
}

/** MCP content as the Messages API takes it. What it cannot take is named instead. */
export function toBlock(content: ContentBlock): InputBlock {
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

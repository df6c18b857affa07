import { formatBytes } from "../format.ts";
import type { InputBlock } from "../session/content.ts";
import { ToolError } from "./tool-error.ts";

/** The API takes 10 MB of base64, and 8,000 pixels a side. One image past either would fail every later request. */
const MAX_IMAGE_BYTES = 7_500_000;
const MAX_IMAGE_SIDE = 8000;

const SIGNATURES = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
] as const;

/** The image that these bytes hold, whatever the file is called. Undefined if they hold none. */
export async function imageBlock(path: string, bytes: Buffer): Promise<InputBlock | undefined> {
  const start = bytes.toString("hex", 0, 12);
  const [type] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (!type) return undefined;
  if (bytes.length > MAX_IMAGE_BYTES) {
    throw new ToolError({
      en: `${path} is ${formatBytes(bytes.length)}, and an image may be 7.5 MB at most. Make a smaller copy.`,
      zh: `${path} 有 ${formatBytes(bytes.length)}，而图片最大为 7.5 MB。请另存一份较小的。`,
    });
  }
  const { width, height } = await measure(path, bytes);
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_IMAGE_SIDE)) {
    throw new ToolError({
      en: `${path} is ${width}×${height} pixels, and a side may be 1 to ${MAX_IMAGE_SIDE}. Make a resized copy.`,
      zh: `${path} 为 ${width}×${height} 像素，而每边须在 1 到 ${MAX_IMAGE_SIDE} 之间。请先调整尺寸。`,
    });
  }
  return { type: "image", source: { type: "base64", media_type: type, data: bytes.toString("base64") } };
}

async function measure(path: string, bytes: Buffer): Promise<{ width: number; height: number }> {
  const { imageMeta } = await import("image-meta");
  try {
    return imageMeta(bytes);
  } catch (cause) {
    throw new ToolError(
      { en: `${path} is a damaged image: its size cannot be read.`, zh: `图片 ${path} 已损坏，无法读取尺寸。` },
      { cause },
    );
  }
}

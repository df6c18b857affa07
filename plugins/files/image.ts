import { formatBytes, type InputBlock } from "timeloom/plugin";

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
    throw new Error(
      `${path} is ${formatBytes(bytes.length)}, and an image may be 7.5 MB at most. Make a smaller copy.`,
    );
  }
  const { width, height } = await measure(path, bytes);
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_IMAGE_SIDE)) {
    throw new Error(
      `${path} is ${width}×${height} pixels, and a side may be 1 to ${MAX_IMAGE_SIDE}. Make a resized copy.`,
    );
  }
  return { type: "image", source: { type: "base64", media_type: type, data: bytes.toString("base64") } };
}

async function measure(path: string, bytes: Buffer): Promise<{ width: number; height: number }> {
  const { imageMeta } = await import("image-meta");
  try {
    return imageMeta(bytes);
  } catch (cause) {
    throw new Error(`${path} is a damaged image: its size cannot be read.`, { cause });
  }
}

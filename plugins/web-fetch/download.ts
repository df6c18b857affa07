import fetch, { type Response } from "node-fetch";
import { connectionAgent, proxyFor, ToolError } from "timeloom/plugin";

const MAX_BYTES = 5 * 1024 * 1024;
const MAX_REDIRECTS = 10;
const HEADERS = { "user-agent": "Timeloom", accept: "text/markdown, text/html;q=0.9, */*;q=0.8" };

export interface Download {
  status: number;
  type: string;
  body: Buffer;
}

/** The reply, or the URL of a redirect that leaves what the user approved. */
export async function download(start: URL, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Download | URL> {
  if (!/^https?:$/.test(start.protocol))
    throw new ToolError({ en: "Only http and https URLs can be fetched.", zh: "只能获取 http 和 https 网址。" });
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const agent = await connectionAgent(url, proxyFor(url, env), {});
    try {
      const response = await fetch(url, { agent, signal, headers: HEADERS, redirect: "manual" });
      const { status, headers } = response;
      const location = status >= 300 && status < 400 ? headers.get("location") : null;
      if (location === null) return { status, type: headers.get("content-type") ?? "", body: await bodyOf(response) };
      // Closing the connection below fails the body that was not read.
      response.body?.on("error", () => undefined);
      // Node reads a header as Latin-1, and servers write a Chinese path there as UTF-8.
      const next = new URL(Buffer.from(location, "latin1").toString(), url);
      if (next.host !== url.host || ![url.protocol, "https:"].includes(next.protocol)) return next;
      url = next;
    } finally {
      agent.destroy();
    }
  }
  throw new ToolError({
    en: `${start} redirects more than ${MAX_REDIRECTS} times.`,
    zh: `${start} 的重定向超过了 ${MAX_REDIRECTS} 次。`,
  });
}

/** Counts after decompression, so a small reply cannot unpack into a huge one. */
async function bodyOf({ body }: Response): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES)
      throw new ToolError({
        en: "The reply is larger than 5 MB. Download it with a command instead.",
        zh: "响应超过 5 MB，需要改用命令下载。",
      });
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
}

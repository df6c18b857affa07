import { describeError, ToolError, type ToolOutput } from "timeloom/plugin";
import { type Download, download } from "./download.ts";

export interface FetchInput {
  url: string;
  offset?: number;
}

const TIME_LIMIT_MS = 30_000;
const PAGE_LENGTH = 40_000;

export async function fetchPage(input: FetchInput, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<ToolOutput> {
  if (!URL.canParse(input.url)) {
    throw new ToolError({
      en: `${input.url} is not a URL. Give all of it, from https:// on.`,
      zh: `${input.url} 不是完整的网址。`,
    });
  }
  const timeout = AbortSignal.timeout(TIME_LIMIT_MS);
  const reply = await download(new URL(input.url), env, AbortSignal.any([signal, timeout])).catch((error) => {
    if (error instanceof ToolError) throw error;
    if (timeout.aborted)
      throw new ToolError({
        en: `${input.url} did not finish within 30 seconds.`,
        zh: `${input.url} 未能在 30 秒内完成。`,
      });
    const reason = describeError(error);
    throw new ToolError({ en: `The fetch failed: ${reason}`, zh: `获取失败：${reason}` }, { cause: error });
  });
  if (reply instanceof URL) {
    return { content: `${input.url} redirects to another site: ${reply}\nCall WebFetch with that URL to follow it.` };
  }
  const text = await textOf(reply, signal);
  const { offset = 0 } = input;
  const end = offset + PAGE_LENGTH;
  const more = end < text.length ? `\n(${text.length - end} more characters. Go on with offset ${end}.)` : "";
  const page = (text.slice(offset, end).toWellFormed() || "(No text.)") + more;
  return reply.status < 400
    ? { content: page }
    : { content: `HTTP ${reply.status}\n${page.slice(0, 2000)}`, isError: true };
}

async function textOf({ type, body }: Download, signal: AbortSignal): Promise<string> {
  if (type !== "" && !/^text\/|json|javascript|yaml|toml|[/+]xml/i.test(type)) {
    throw new ToolError({
      en: `The reply is ${type}, not text. Download it with a command instead.`,
      zh: `响应的类型是 ${type}，不是文本，需要改用命令下载。`,
    });
  }
  const isHtml = /html/i.test(type);
  // Many Chinese sites name their encoding only in the page.
  const tags = isHtml ? body.toString("latin1", 0, 2048).match(/<meta\s[^>]*/gi) : null;
  const [, charset = "utf-8"] = /charset=["']?([\w-]+)/i.exec(`${type} ${tags?.join(" ")}`) ?? [];
  const text = new TextDecoder(charset).decode(body);
  return isHtml ? (await import("./markdown.ts")).toMarkdown(text, signal) : text;
}

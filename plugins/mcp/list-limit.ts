import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/client";
import { formatBytes, t } from "timeloom/plugin";
import { MAX_MESSAGE_BYTES } from "./message-limit.ts";

export const MAX_LIST_PAGES = 1000;
const MAX_LIST_ENTRIES = 10_000;
const INTERNAL_ERROR = -32603;

interface Tally {
  pages: number;
  entries: number;
  bytes: number;
}

/** Counts a page, and gives why the list is too long, if it is. */
function addPage(tally: Tally, page: Record<string, unknown>): string | undefined {
  tally.pages++;
  for (const value of Object.values(page)) if (Array.isArray(value)) tally.entries += value.length;
  tally.bytes += Buffer.byteLength(JSON.stringify(page));
  const pages = tally.pages + (page.nextCursor ? 1 : 0);
  if (pages <= MAX_LIST_PAGES && tally.entries <= MAX_LIST_ENTRIES && tally.bytes <= MAX_MESSAGE_BYTES)
    return undefined;
  const [mostPages, mostEntries] = [MAX_LIST_PAGES, MAX_LIST_ENTRIES].map((limit) => limit.toLocaleString("en"));
  const size = formatBytes(MAX_MESSAGE_BYTES);
  return t(
    `The server sent a list of over ${mostPages} pages, ${mostEntries} entries or ${size}.`,
    `服务器发送的列表超过了 ${mostPages} 页、${mostEntries} 项或 ${size}。`,
  );
}

/**
 * The library gathers all the pages of a list, whatever they hold. This hands it an error in place of the page that
 * passes a limit. Call it once the client is connected, since connecting sets `onmessage`.
 */
export function limitLists(transport: Transport): void {
  const [send, receive] = [transport.send.bind(transport), transport.onmessage];
  const byMethod = new Map<string, Tally>();
  const byRequest = new Map<RequestId | undefined, Tally>();
  transport.send = (message, options): Promise<void> => {
    if ("method" in message && "id" in message && message.method.endsWith("/list")) {
      if (message.params?.cursor === undefined) byMethod.delete(message.method);
      byRequest.set(message.id, byMethod.getOrInsert(message.method, { pages: 0, entries: 0, bytes: 0 }));
    }
    return send(message, options);
  };
  const checked = (message: JSONRPCMessage): JSONRPCMessage => {
    if ("method" in message) return message;
    const tally = byRequest.get(message.id);
    byRequest.delete(message.id);
    const refusal = tally && "result" in message && addPage(tally, message.result);
    return refusal ? { jsonrpc: "2.0", id: message.id, error: { code: INTERNAL_ERROR, message: refusal } } : message;
  };
  transport.onmessage = (message, extra): void => receive?.(checked(message), extra);
}

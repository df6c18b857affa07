import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import type { InputUsage } from "./cache.ts";
import type { WireBody } from "./request.ts";

interface ScriptedCall {
  name: string;
  input: Record<string, unknown>;
  id?: string;
}

export interface Reply {
  /** An array gives the exact deltas. */
  text?: string | string[];
  /** While thinking is on, each reply opens with a signed block, empty by default. An array gives several. */
  thinking?: string | string[] | false;
  tools?: ScriptedCall[];
  /** Whole blocks, sent after the thinking. */
  blocks?: object[];
  /** "tool_use" if there are tools, else "end_turn". */
  stop?: string;
  /** Milliseconds between deltas. */
  pace?: number;
  /** The stream stays open after its text until this settles. See `hold`. */
  until?: Promise<unknown>;
  /**
   * After the text: `drop` destroys the socket, `end` ends the body early, `stall` goes silent and `overloaded`
   * sends an error event. `cutOff` sends half of the last tool call and stops with max_tokens. `linger` sends the
   * whole reply, and then keeps the stream open.
   */
  fault?: "drop" | "end" | "stall" | "overloaded" | "cutOff" | "linger";
  /** Answers with this HTTP error instead. See `failure`. */
  error?: { status: number; message: string; headers?: Record<string, string>; code?: string };
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export function sendError(response: ServerResponse, { status, message, headers, code }: NonNullable<Reply["error"]>) {
  const error = { type: ERROR_TYPES[status] ?? "api_error", message, details: code && { error_code: code } };
  response.writeHead(status, { "content-type": "application/json", "request-id": "req_loopback", ...headers });
  response.end(JSON.stringify({ type: "error", error }));
}

export async function sendReply(
  response: ServerResponse,
  reply: Reply,
  request: { body: WireBody; usage: InputUsage; sign(thinking: string): string },
) {
  const send = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  let index = -1;
  let written = 0;
  const start = (block: object) => send("content_block_start", { index: ++index, content_block: block });
  const stop = () => send("content_block_stop", { index });
  const delta = async (type: string, field: string, text: string) => {
    send("content_block_delta", { index, delta: { type, [field]: text } });
    written += Buffer.byteLength(text);
    if (reply.pace && !response.destroyed) await delay(reply.pace);
  };

  response.writeHead(200, { "content-type": "text/event-stream", "request-id": "req_loopback" });
  const { model, thinking: mode } = request.body;
  const usage = { ...request.usage, output_tokens: 1 };
  send("message_start", {
    message: { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model, content: [], usage },
  });
  send("ping");
  const thinks = reply.thinking !== false && mode !== undefined && mode.type !== "disabled";
  for (const thinking of thinks ? [reply.thinking || ""].flat() : []) {
    start({ type: "thinking", thinking: "", signature: "" });
    if (thinking) await delta("thinking_delta", "thinking", thinking);
    send("content_block_delta", { index, delta: { type: "signature_delta", signature: request.sign(thinking) } });
    stop();
  }
  for (const block of reply.blocks ?? []) {
    start(block);
    stop();
  }
  if (reply.text !== undefined) {
    start({ type: "text", text: "" });
    const pieces = typeof reply.text === "string" ? (reply.text.match(/.{1,24}/gsu) ?? []) : reply.text;
    for (const piece of pieces) await delta("text_delta", "text", piece);
  }
  await reply.until;
  if (reply.fault === "stall") return;
  if (reply.fault === "drop") return void response.write(":\n\n", () => response.destroy());
  if (reply.fault === "overloaded") send("error", { error: { type: "overloaded_error", message: "Overloaded" } });
  if (reply.fault === "overloaded" || reply.fault === "end") return void response.end();
  if (reply.text !== undefined) stop();

  for (const call of reply.tools ?? []) {
    start({ type: "tool_use", id: call.id ?? `toolu_${randomUUID().slice(-12)}`, name: call.name, input: {} });
    const json = [...JSON.stringify(call.input)];
    await delta("input_json_delta", "partial_json", json.splice(0, json.length >> 1).join(""));
    const cut = reply.fault === "cutOff" && call === reply.tools?.at(-1);
    if (!cut) await delta("input_json_delta", "partial_json", json.join(""));
    stop();
  }
  const reason =
    reply.stop ?? (reply.fault === "cutOff" ? "max_tokens" : reply.tools?.length ? "tool_use" : "end_turn");
  const details = reason === "refusal" ? { type: "refusal", category: null, explanation: "Scripted refusal" } : null;
  send("message_delta", {
    delta: { stop_reason: reason, stop_sequence: null, stop_details: details },
    usage: { output_tokens: Math.ceil(written / 4) + 1 },
  });
  send("message_stop");
  if (reply.fault !== "linger") response.end();
}

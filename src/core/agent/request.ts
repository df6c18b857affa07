import { isDeepStrictEqual } from "node:util";
import { UserError } from "../errors.ts";
import type { ModelRequest } from "../model/provider.ts";
import { hasImages, type InputBlock, type Message, type ToolSpec, textBlock } from "../session/content.ts";
import { contextOf } from "../session/context.ts";
import { toMessages } from "../session/messages.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Runner } from "./runner.ts";
import { SYSTEM_PROMPT } from "./system-prompt.ts";

const REMINDER = "reminder:";

/** For each logged tool, the schema that was last found to equal its own. */
const checked = new WeakMap<ToolSpec, object>();

function hasSchema(spec: ToolSpec | undefined, schema: object): boolean {
  if (spec && checked.get(spec) !== schema && JSON.stringify(spec.input_schema) === JSON.stringify(schema)) {
    checked.set(spec, schema);
  }
  return spec !== undefined && checked.get(spec) === schema;
}

/** The system prompt and tools to send: the logged ones, unless they lack something that there is now. */
async function currentSetup(runner: Runner): Promise<{ system: string; tools: ToolSpec[] }> {
  const logged = contextOf(runner.session.live).setup?.body;
  const extra = runner.extraSystemPrompt;
  const tools = new Map(logged?.tools.map((spec) => [spec.name, spec]));
  let stale = !logged?.system.includes(extra) || logged.system === "";
  for (const { name, description, inputSchema } of runner.tools.values()) {
    if (hasSchema(tools.get(name), inputSchema)) continue;
    tools.set(name, { name, description, input_schema: inputSchema });
    stale = true;
  }
  if (logged && !stale) return logged;
  const system = await runner.hooks.systemPrompt.call(SYSTEM_PROMPT, runner);
  const setup = { system: `${system}\n\n${extra}`.trim().toWellFormed(), tools: [...tools.values()] };
  return logged && isDeepStrictEqual(setup, logged) ? logged : setup;
}

/** Logs what the next request needs and the conversation lacks. */
export async function logStandingContext(runner: Runner): Promise<void> {
  const { session } = runner;
  const setup = await currentSetup(runner);
  if (setup !== contextOf(session.live).setup?.body) session.add({ kind: "setup", body: setup });

  const reminders = await runner.hooks.reminders.call({}, runner);
  const { items } = contextOf(session.live);
  for (const [name, text] of Object.entries(reminders)) {
    const source = REMINDER + name;
    const sent = items.findLast(({ node }) => node.kind === "note" && node.source === source)?.node;
    if (text && (sent?.kind !== "note" || sent.body.text !== runner.clean(text)))
      runner.note(text, { source, quiet: true });
  }
}

/** The request for the live path. */
export async function buildRequest(runner: Runner, model: string): Promise<ModelRequest> {
  const options = await runner.hooks.requestOptions.call({ model, effort: runner.effort }, runner);
  const { keepsThinking } = runner.provider.describe(options.model);
  const context = contextOf(runner.session.live);
  const { system, tools } = context.setup?.body ?? (await currentSetup(runner));
  const messages = toMessages(context, { keepsThinking });
  for (const message of messages.filter(hasImages)) await loadImages(message, runner.runtime.store);
  return { ...options, system, tools, messages };
}

/** Puts the bytes of stored images into a message that `toMessages` has just made. */
async function loadImages(message: Message, store: ObjectStore): Promise<void> {
  if (message.role !== "user") return;
  for (const [index, block] of message.content.entries()) {
    if (block.type === "image") message.content[index] = await loadImage(block, store);
    else if (block.type === "tool_result" && hasImages(block)) {
      block.content = await Promise.all(block.content.map((inner) => loadImage(inner, store)));
    }
  }
}

async function loadImage(block: InputBlock, store: ObjectStore): Promise<InputBlock> {
  if (block.type !== "image" || block.source.type !== "stored") return block;
  const { hash, media_type } = block.source;
  try {
    return { type: "image", source: { type: "base64", media_type, data: (await store.get(hash)).toString("base64") } };
  } catch (error) {
    if (error instanceof UserError) return textBlock("[This image is no longer stored.]");
    throw error;
  }
}

// The test kit, "timeloom/plugin/test". It works with any test runner.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { bundled } from "../plugins/index.ts";
import type { SettingsPatch } from "./core/config/schema.ts";
import type { ModelReply, ModelRequest, Provider } from "./core/model/provider.ts";
import { sourceAt } from "./core/plugins/discover.ts";
import type { Scope } from "./core/plugins/scope.ts";
import { Runtime } from "./core/runtime/runtime.ts";
import { NO_USAGE, type ReplyBlock, type ToolInput, textBlock, textOf } from "./core/session/content.ts";

/** What the model does next: it says something, or calls a tool. */
export type ScriptedReply = string | { tool: string; input: ToolInput };

export interface PluginTestOptions {
  /** The project's files, by path. */
  files?: Record<string, string>;
  /** The plugin's options. */
  options?: Record<string, unknown>;
  /** Permissions are bypassed unless these say otherwise. */
  settings?: SettingsPatch;
  /** One for each request. After the last, the model says "Done." */
  replies?: readonly ScriptedReply[];
}

export interface PluginTest {
  /** A headless session in the scratch project. */
  scope: Scope;
  /** What the model was sent. */
  requests: readonly ModelRequest[];
  /** What the user was told. */
  notices: readonly string[];
  /** The text of a tool's result. Throws if it is an error. */
  runTool(name: string, input: ToolInput): Promise<string>;
  /** Unloads the plugin, and removes the scratch folders. */
  close(): Promise<void>;
}

function scriptedModel(replies: readonly ScriptedReply[], requests: ModelRequest[]): Provider {
  return {
    name: "scripted",
    describe: (id) => ({ id, contextWindow: 200_000, maxOutput: 8192, efforts: [], keepsThinking: false }),
    models: () => [],
    async stream(request): Promise<ModelReply> {
      const reply = replies[requests.push(request) - 1] ?? "Done.";
      const block: ReplyBlock =
        typeof reply === "string"
          ? textBlock(reply)
          : { type: "tool_use", id: `call_${requests.length}`, name: reply.tool, input: reply.input };
      return {
        model: request.model,
        content: [block],
        stop: block.type === "text" ? "end_turn" : "tool_use",
        usage: NO_USAGE,
      };
    },
  };
}

/** Loads the plugin at `path`, a file or a folder, as a launch would. Throws if it does not load. */
export async function testPlugin(path: string, test: PluginTestOptions = {}): Promise<PluginTest> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-plugin-")));
  const folder = join(scratch, "project");
  let runtime: Runtime | undefined;
  const close = async (): Promise<void> => {
    await runtime?.close();
    rmSync(scratch, { recursive: true, force: true });
  };
  try {
    mkdirSync(folder);
    for (const [name, text] of Object.entries(test.files ?? {})) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const source = sourceAt(resolve(path), "flag");
    const settings = {
      permissions: { defaultMode: "bypassPermissions" },
      plugins: { [source.name]: { options: test.options } },
    };
    runtime = await Runtime.open({
      home: join(scratch, "home"),
      folder,
      env: { PATH: process.env.PATH, HOME: scratch },
      interactive: false,
      bundled,
      api: () => import("./plugin.ts"),
      pluginDirs: [source.path],
      flags: { settings: JSON.stringify(settings), overrides: test.settings },
    });
    const failed = runtime.plugins.list().find(({ state }) => state === "failed");
    if (failed) throw new Error(`${failed.name} did not load: ${failed.error}`);

    const requests: ModelRequest[] = [];
    const notices: string[] = [];
    const model = scriptedModel(test.replies ?? [], requests);
    // It goes first, so that a provider that the plugin adds is used instead.
    runtime.hooks.providers.tap("test kit", (others) => [model, ...others]);
    runtime.notices.subscribe(({ message }) => notices.push(message));
    const scope = await runtime.sessions.create();
    const runTool = async (name: string, input: ToolInput): Promise<string> => {
      const { content, isError } = await scope.runTool(name, input);
      const text = typeof content === "string" ? content : textOf(content);
      if (isError) throw new Error(text);
      return text;
    };
    return { scope, requests, notices, runTool, close };
  } catch (error) {
    await close();
    throw error;
  }
}

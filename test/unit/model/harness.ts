import type { SettingsPatch } from "../../../src/core/config/schema.ts";
import { openSettings } from "../../../src/core/config/store.ts";
import { createProvider } from "../../../src/core/model/anthropic.ts";
import type { ModelRequest, StreamEvent } from "../../../src/core/model/provider.ts";
import { type Message, textBlock } from "../../../src/core/session/content.ts";
import { type Files, tempFolder } from "../../support/folders.ts";

export const user = (text: string): Message => ({ role: "user", content: [textBlock(text)] });

/** The real provider, with only these variables and settings. */
export function testProvider(env: NodeJS.ProcessEnv, overrides: SettingsPatch = {}, projectFiles: Files = {}) {
  const home = tempFolder();
  const settings = openSettings({ home, project: { root: tempFolder(projectFiles) }, env, flags: { overrides } });
  const provider = createProvider({ home, settings });
  const events: StreamEvent[] = [];
  const send = (request: Partial<ModelRequest> = {}, signal = new AbortController().signal) =>
    provider.stream(
      { model: "opus", system: "Be brief.", tools: [], messages: [user("hello")], ...request },
      { signal, onEvent: (event) => events.push(event) },
    );
  return { home, settings, provider, events, send, retries: () => events.filter((event) => event.type === "retry") };
}

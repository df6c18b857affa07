import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bundled } from "../../plugins/index.ts";
import type { SettingsPatch } from "../../src/core/config/schema.ts";
import type { Plugin } from "../../src/core/plugins/plugin.ts";
import { Runtime, type RuntimeOptions } from "../../src/core/runtime/runtime.ts";
import { type Files, tempFolder } from "./folders.ts";
import { testApi } from "./test-api.ts";

export interface TestRuntimeOptions extends Partial<RuntimeOptions> {
  files?: Files;
  /** Edits and commands are allowed, unless this sets `permissions`. */
  settings?: SettingsPatch;
  plugins?: Plugin[];
  api?: never;
  server?: Awaited<ReturnType<typeof testApi>>;
}

export const ALLOW_WORK: SettingsPatch = { permissions: { defaultMode: "acceptEdits", allow: ["Bash"] } };

/** The whole product but for the screen, in this process: a scratch project, a loopback API and one new session. */
export async function testRuntime({ files, settings, plugins = [], server, ...options }: TestRuntimeOptions = {}) {
  const api = server ?? (await testApi());
  const folder = options.folder ?? tempFolder(files);
  const home = options.home ?? join(tempFolder(), ".timeloom");
  const runtime = await Runtime.open({
    home,
    folder,
    interactive: false,
    bundled: [...bundled, ...plugins],
    api: () => import("../../src/plugin.ts"),
    flags: { overrides: { ...ALLOW_WORK, ...settings } },
    ...options,
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...api.env, ...options.env },
  });
  onTestFinished(() => runtime.close());
  const notices: string[] = [];
  runtime.notices.subscribe(({ message }) => notices.push(message));
  return { api, runtime, runner: await runtime.sessions.create(), folder, home, notices };
}

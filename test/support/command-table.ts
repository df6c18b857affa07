import type { SettingsPatch } from "../../src/core/config/schema.ts";
import type { Plugin } from "../../src/core/plugins/plugin.ts";
import { CommandTable } from "../../src/ui/input/table.ts";
import { shellCommands } from "../../src/ui/shell/commands/index.ts";
import { testRuntime } from "./runtime.ts";

/** The command table that the screen would have with these settings and extra plugins. */
export async function commandTable(settings: SettingsPatch = {}, plugins: Plugin[] = []) {
  const { runtime } = await testRuntime({ interactive: true, settings, plugins });
  runtime.hooks.commands.tap("screen", (others) => [...others, ...shellCommands()]);
  const { current } = runtime.settings;
  return { table: new CommandTable(runtime.hooks, current), current };
}

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { SettingsPatch } from "../../core/config/schema.ts";
import { openSettings } from "../../core/config/store.ts";
import { chooseLanguage, language, t } from "../../core/i18n.ts";
import { childEnvironment } from "../../core/shell/environment.ts";
import { runUi } from "../../ui/app.ts";
import type { Cli } from "../context.ts";
import { DEMO_MODEL, projectFiles } from "./script.ts";
import { tourPlugin } from "./tour.ts";

/** The tour, with a project, a data folder and a HOME that exist only while it runs. */
export async function runDemo(cli: Cli): Promise<void> {
  const terminal = await cli.terminal();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-demo-")));
  try {
    const folder = join(scratch, "tea-shop");
    // Only what makes the screen readable is taken from the user's settings. The tour names the default keys.
    const own = openSettings({ home: cli.home, project: { root: scratch }, env: cli.env }).current;
    chooseLanguage(own.language, cli.env);
    const overrides: SettingsPatch = {
      model: DEMO_MODEL,
      language: language(),
      theme: own.theme === "light" || own.theme === "high-contrast" ? own.theme : "dark",
      ui: { asciiBorders: own.ui.asciiBorders, ambiguousWidth: own.ui.ambiguousWidth },
      permissions: { allow: ["Bash"] },
    };
    for (const [name, text] of Object.entries(projectFiles())) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const bundled = [...(await cli.plugins()).bundled, tourPlugin()];
    const env = childEnvironment(cli.env, own, { HOME: scratch });
    await cli.withRuntime(
      async (runtime) => {
        const runner = await runtime.sessions.create();
        const onReady = async (): Promise<void> => void (await runner.command("tour"));
        await runUi(terminal, runtime, { runner, onReady, signal: cli.signal });
      },
      { home: join(scratch, ".timeloom"), folder, env, bundled, interactive: true, flags: { overrides } },
    );
  } finally {
    terminal.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
  cli.print(
    t(
      "The demo's files are removed. For real work, run `timeloom` in your project.",
      "演示文件已删除。要正式使用，请在你的项目中运行 `timeloom`。",
    ),
  );
}

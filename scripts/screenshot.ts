import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { chooseLanguage, type Language, t } from "../src/core/i18n.ts";
import { ApiServer } from "../test/support/api-server.ts";
import { PtySession } from "../test/support/pty-session.ts";
import { writeFiles } from "../test/support/write-files.ts";
import { FILES, story, type Turn } from "./screenshot-story.ts";
import { toSvg } from "./screenshot-svg.ts";

// Draws the README's pictures from the built executable, run in a pseudo-terminal against the loopback API.

const PICTURES: Record<Language, string> = { en: "screenshot.svg", zh: "screenshot.zh.svg" };
const SIZE = { columns: 180, rows: 30 };
const EDIT_ROW = "▸ Edit src/retry.js";

async function play(ui: PtySession, api: ApiServer): Promise<void> {
  const turns = story();
  const ask = async ({ prompt, steps, ends }: Turn): Promise<void> => {
    api.reply(...steps);
    ui.submit(prompt);
    await ui.waitFor(ends);
    await ui.waitUntilGone(t("running", "运行中"));
  };
  await ui.waitFor("❯");
  await ask(turns.earlier);
  ui.submit("/clear");
  await ui.waitUntilGone(turns.earlier.ends);
  await ask(turns.retry);
  await ask(turns.test);
  await ask(turns.abandoned);
  ui.submit("/undo");
  await ui.waitFor("[✓]");
  ui.press("enter");
  await ui.waitFor(`❯ ${turns.abandoned.prompt}`);
  ui.press("ctrl+u");
  ui.submit("/branch retry-after --split");
  await ui.waitFor("[2] retry-after");
  await ask(turns.right);
  ui.click(ui.find(`${EDIT_ROW} +2 -1`));
  ui.press("end", "prefix", "left");
  await ask(turns.left);
  ui.click(ui.find(`${EDIT_ROW} +1 -1`));
  ui.press("end");
  await ui.waitFor("sleep(100 * 2 ** n)");
  // The panels count their lines a moment after the turn.
  await ui.waitFor(/├ Edit src\/retry.js +\+1 -1.*\n.*└ Bash npm test +│/);
  await ui.waitFor(/▾ ✓ .*\+21 -1/);
  await ui.waitUntilGone("↓");
}

async function shoot(language: Language): Promise<void> {
  chooseLanguage(language, {});
  const userHome = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-")));
  const [cwd, home] = [join(userHome, "shop"), join(userHome, ".timeloom")];
  const permissions = { defaultMode: "acceptEdits", allow: ["Bash"] };
  writeFiles(cwd, FILES);
  writeFiles(home, { "settings.json": JSON.stringify({ language, theme: "dark", permissions }) });
  const api = await ApiServer.start();
  const ui = new PtySession({ cwd, home, env: { ...api.env, HOME: userHome }, ...SIZE });
  try {
    await play(ui, api);
    if (ui.text.includes("✗") || ui.text.includes(basename(userHome)))
      throw new Error(`The screen shows a failure or a path:\n${ui.text}`);
    const title = t(
      "Timeloom: the session tree, two branches side by side, and the checkpoints",
      "Timeloom：会话树、并排的两个分支和检查点",
    );
    writeFileSync(new URL(`../docs/${PICTURES[language]}`, import.meta.url), toSvg(ui, title));
    console.log(`docs/${PICTURES[language]}`);
  } finally {
    await ui.end();
    await api.close();
    rmSync(userHome, { recursive: true, force: true, maxRetries: 5 });
  }
}

await shoot("en");
await shoot("zh");

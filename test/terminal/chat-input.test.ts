import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { isAlive } from "../../src/core/lock.ts";
import { failure, hold } from "../support/api-server.ts";
import { type ProjectOptions, testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { inProject, launch } from "../support/terminal.ts";

async function open(options?: ProjectOptions) {
  const project = await testProject(options);
  const start = (...args: string[]) => launch({ ...inProject(project), args, columns: 80, rows: 24 });
  return { ...project, start, ui: await start() };
}

test("each way to start a new line works, and a long paste is folded but sent exactly", async () => {
  const { api, ui } = await open();
  api.reply("Got it.");
  const pasted = Array.from({ length: 150 }, (_, n) => `echo $'a' $& ${n}\t中文`).join("\n");
  for (const key of ["shift+enter", "alt+enter", "ctrl+j"]) {
    ui.type("行");
    ui.press(key);
  }
  ui.type("last\\\r");
  ui.paste(pasted);
  await ui.waitFor("[Pasted 150 lines]");
  expect(ui.cursor).toEqual({ ...ui.find("[Pasted"), x: ui.find("[Pasted").x + "[Pasted 150 lines]".length });
  ui.press("enter");
  await ui.waitFor("Got it.");
  expect(api.last.prompt).toContain(`行\n行\n行\nlast\n${pasted}`);
  expect(ui.text).toMatch(/\d+ more lines/);
  expect(ui.text.match(/❯/g)).toHaveLength(1);
});

test("a paste that arrives as keys is typed whole, and the keys within it still act", async () => {
  const { api, ui } = await open();
  api.reply("Got it.");
  const line = "很长的一句话，enter 😀 why? ".repeat(400);
  ui.type(`${line}x\x7f\n${line}end\rnext`);
  await ui.waitFor((text) => text.includes("Got it.") && text.includes("❯ next"));
  expect(api.last.prompt).toContain(`${line}\n${line}end`);
});

test("Esc Esc clears a draft, Up recalls it, and Ctrl+R finds it in the next launch", async () => {
  const { ui, start } = await open();
  ui.paste("first 草稿\nsecond\nthird");
  await ui.waitFor("third");
  ui.press("escape", "escape");
  await ui.waitUntilGone("third");
  ui.press("up");
  await ui.waitFor(/❯ first 草稿.*\n.*second.*\n.*third/);
  ui.press("ctrl+c");
  ui.type("other");
  ui.press("ctrl+c");
  await ui.quit();

  const next = await start();
  next.press("ctrl+r");
  next.type("草稿");
  next.press("enter");
  await next.waitFor("❯ first 草稿");
});

test.each(["the terminal", "the host"])("a draft survives kill -9 of %s", async (victim) => {
  const { ui, start, home } = await open();
  ui.type("half a thought 一半");
  const drafts = () => join(home, "projects", readdirSync(join(home, "projects"))[0] ?? "", "drafts");
  const host = await vi.waitFor(() => {
    const { draft, owner } = JSON.parse(readFileSync(join(drafts(), readdirSync(drafts())[0] ?? ""), "utf8"));
    expect(draft.text).toBe("half a thought 一半");
    return owner;
  }, 20_000);
  process.kill(victim === "the host" ? Number.parseInt(host, 10) : ui.pid, "SIGKILL");
  await vi.waitFor(() => expect(isAlive(host)).toBe(false), 20_000);
  const next = await start();
  await next.waitFor("An unsent draft was recovered");
  next.press("up");
  await next.waitFor("❯ half a thought 一半");
});

test("a prompt that failed is back in the input, under the reason", async () => {
  const { api, ui } = await open();
  api.reply(failure(401, "invalid x-api-key"));
  ui.submit("do not lose me");
  await ui.waitFor((text) => text.includes("✗") && text.includes("❯ do not lose me"));
});

test("prompts typed during a run are queued, and Up takes them back", async () => {
  const { api, ui } = await open();
  const slow = hold("On it.");
  api.reply(slow, "Second answer.");
  ui.submit("first");
  await ui.waitFor("On it.");
  ui.submit("second");
  await ui.waitFor("Queued second");
  ui.press("up");
  await ui.waitFor((text) => text.includes("❯ second") && !text.includes("Queued"));
  ui.submit(" thoughts");
  await ui.waitFor("Queued second thoughts");
  slow.release();
  await ui.waitFor("Second answer.");
  expect(api.last.prompt).toContain("second thoughts");
});

test("@ completes files, quoting a name with a space, and / completes commands", async () => {
  const { ui } = await open({ files: { "src/deep/token.ts": "", "说明 文档.md": "" } });
  ui.type("看@sdtok");
  await ui.waitFor("src/deep/token.ts");
  ui.type("\t@说");
  await ui.waitFor("说明 文档.md");
  ui.press("enter");
  await ui.waitFor('❯ 看@src/deep/token.ts @"说明 文档.md"');
  ui.press("ctrl+u");
  ui.type("/fin");
  await ui.waitFor(/\/find +Search this conversation/);
  ui.press("enter");
  await ui.waitFor("Find ›");
});

test("$EDITOR changes the draft, and its file is removed", async () => {
  const folder = tempFolder({ editor: '#!/bin/sh\nprintf " and more\\r\\n" >> "$1"; echo "$1" > edited' });
  chmodSync(join(folder, "editor"), 0o755);
  const { ui, read } = await open({ env: { EDITOR: join(folder, "editor") } });
  ui.type("some");
  ui.press("ctrl+g");
  await ui.waitFor("❯ some and more");
  expect(existsSync(read("edited").trim())).toBe(false);
});

test("the punctuation of a Chinese input method starts a command, opens the help and follows the prefix", async () => {
  const ui = await launch(inProject(await testProject()));
  ui.type("、them");
  await ui.waitFor("❯ /them");
  ui.press("ctrl+u");
  ui.type("甲、乙？");
  await ui.waitFor("❯ 甲、乙？");
  ui.press("ctrl+u", "？");
  await ui.waitFor("Keys and commands");
  ui.press("escape", "prefix", "：");
  await ui.waitFor("─ Commands");
});

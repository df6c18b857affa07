import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { API_KEY, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { inProject, launch, TerminalSession } from "../support/terminal.ts";

const WORDS = {
  en: {
    LANG: "C.UTF-8",
    label: "DEMO",
    allow: "Allow Edit?",
    menu: "Go back to before",
    ticked: "ticked files",
    end: "That was the tour",
  },
  zh: {
    LANG: "zh_CN.UTF-8",
    label: "脚本模型",
    allow: /允许.*Edit/,
    menu: "回到此项之前",
    ticked: "勾选的文件",
    end: "演示到此结束",
  },
};

test.each(Object.values(WORDS))("the demo runs to its end in $LANG, and leaves nothing behind", async (words) => {
  const project = await testProject({ files: { "mine.txt": "mine" } });
  const scratch = tempFolder();
  const env = { ...project.env, LANG: words.LANG, TMPDIR: scratch };
  const ui = new TerminalSession({ ...inProject(project), env, args: ["demo"], columns: 140, rows: 40 });
  const enterAt = async (text: string | RegExp) => {
    await ui.waitFor(text);
    ui.press("enter");
  };
  const allowEdit = async () => {
    await ui.waitFor(words.allow);
    ui.press("tab", "1");
  };
  const demoFile = (name: string) => join(scratch, readdirSync(scratch)[0] ?? "", "tea-shop", name);

  await ui.waitFor(words.label);
  await enterAt("1/7");
  await allowEdit();
  await enterAt("2/7");
  await ui.waitFor("3/7");
  expect(existsSync(demoFile(".env"))).toBe(false);
  ui.press("escape", "escape");
  await enterAt("CURRENCY=CNY");
  await enterAt(words.menu);
  await enterAt(words.ticked);
  for (const step of ["4/7", "5/7"]) {
    await enterAt(step);
    await enterAt(words.ticked);
  }
  await enterAt("6/7");
  expect(readFileSync(demoFile(".env"), "utf8")).toBe("CURRENCY=CNY\n");
  await enterAt("7/7");
  await allowEdit();
  await ui.waitFor(words.end);
  expect(readFileSync(demoFile("total.cjs"), "utf8")).toContain("sum * 0.9");

  ui.submit("/quit");
  expect(await ui.exited).toBe(0);
  expect([readdirSync(scratch), readdirSync(project.folder)]).toEqual([[], ["mine.txt"]]);
  expect(readdirSync(project.home)).not.toContain("projects");
  expect(project.api.requests).toEqual([]);
});

async function withoutKey() {
  const env = { ANTHROPIC_API_KEY: "", DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(tempFolder(), "none")}` };
  const project = await testProject({ env });
  const ui = new TerminalSession(inProject(project));
  await ui.waitFor("Store an API key");
  return { ...project, ui };
}

test.runIf(process.platform === "linux")("the first screen stores a key without showing it", async () => {
  const { ui } = await withoutKey();
  ui.press("1");
  await ui.waitFor("Paste your API key");
  ui.paste(API_KEY);
  ui.press("enter");
  await ui.waitFor("The key is stored");
  ui.submit("hello");
  await ui.waitFor("Done.");
  expect(ui.output).not.toContain("loopback-0123");
});

test("the first screen leads to the demo", async () => {
  const { ui } = await withoutKey();
  ui.press("2");
  await ui.waitFor("Tour 1/7");
});

test("without a key, commands run, and a prompt comes back to the input", async () => {
  const { ui, read } = await withoutKey();
  ui.press("3");
  await ui.waitUntilGone("Store an API key");
  ui.submit("!echo 你好 > a.txt; echo ran-$((1 + 1))");
  await ui.waitFor("ran-2");
  expect(read("a.txt")).toBe("你好\n");
  ui.submit("my prompt");
  await ui.waitFor(/There is no API key.*❯ my prompt/s);
});

test("Esc cancels /compact, and the pickers change the next request", async () => {
  const project = await testProject();
  const { api } = project;
  const ui = await launch(inProject(project));
  api.reply("word ".repeat(100), hold("half"));
  ui.submit("hello");
  await ui.waitFor("done");
  ui.submit("/compact");
  const summary = await api.request(2);
  await ui.waitFor("Compacting");
  ui.press("escape");
  await summary.closed;
  await ui.waitUntilGone("Compacting");

  ui.submit("/model");
  await ui.waitFor("claude-haiku-5-5");
  ui.submit("sonnet-5-6");
  await ui.waitFor("now uses claude-sonnet-5-6");
  ui.submit("/effort");
  await ui.waitFor("quickest");
  ui.press("1");
  await ui.waitFor("effort is now low");
  ui.submit("again");
  const next = await api.request(3);
  expect(next.body).toMatchObject({ model: "claude-sonnet-5-6", output_config: { effort: "low" } });
  expect(next.text).toContain("word word");
});

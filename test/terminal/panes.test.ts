import { expect, it } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { type ProjectOptions, testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

async function start(options: ProjectOptions = {}, columns = 100) {
  const project = await testProject(options);
  return { ...project, ui: await launch({ ...inProject(project), columns, rows: 30 }) };
}

it("splits, resizes, swaps, zooms and closes panes, each with its own draft", async () => {
  const { ui } = await start();
  ui.type("left");
  ui.press("prefix", "%");
  ui.type("right");
  await ui.waitFor(/❯ left.*❯ right/);
  const { x } = ui.find("❯ right");

  ui.press("prefix", "shift+left", "shift+left");
  await ui.waitFor(() => ui.find("❯ right").x === x - 8);
  ui.press("prefix", "{");
  await ui.waitFor(/❯ right.*❯ left/);
  ui.press("prefix", "z");
  await ui.waitFor("zoomed, 1 more");
  expect(ui.text).not.toContain("❯ left");
  ui.press("prefix", "right");
  ui.press("prefix", "1", "prefix", "2");
  ui.type("!");
  await ui.waitFor(/❯ right.*❯ left!/);
  ui.press("prefix", "x");
  await ui.waitUntilGone("❯ left");
  expect(ui.text).toContain("❯ right");
});

it("focuses, resizes and splits with the mouse", async () => {
  const { ui } = await start();
  ui.press("prefix", "enter");
  await ui.waitFor(/❯.*❯/);
  ui.click({ x: 10, y: 10 });
  ui.type("first");
  await ui.waitFor(/❯ first.*❯/);
  ui.drag({ x: 49, y: 10 }, { x: 64, y: 10 });
  await ui.waitFor(() => ui.cell(64, 0)?.getChars() === "╮");
  ui.click({ x: 10, y: 10 }, "right");
  await ui.waitFor("Split below");
  ui.press("2");
  await ui.waitFor((text) => text.match(/New (session|branch) ─/g)?.length === 3 && !text.includes("Split below"));
});

it("shows what follows the prefix, and runs pane commands from the palette", async () => {
  const { ui } = await start({}, 80);
  ui.press("prefix");
  await ui.waitFor("% fork right");
  ui.press("escape", "ctrl+p");
  ui.submit("tab.new");
  await ui.waitFor(/1 New session +2 New session/);
  ui.type("second");
  await ui.waitFor("❯ second");
  ui.click(ui.find("1 New session"));
  await ui.waitUntilGone("❯ second");
  ui.press("prefix", "2");
  await ui.waitFor("❯ second");
});

it("sends one prompt to every pane, and brings the layout back with --continue", async () => {
  const { ui, api, ...project } = await start();
  api.reply("answer A", "answer B");
  ui.press("prefix", "%");
  ui.type("same question");
  ui.press("prefix", "a");
  await ui.waitFor(/✓ done.*✓ done/);
  expect(api.requests.map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining("same question"),
    expect.stringContaining("same question"),
  ]);
  ui.press("prefix", "shift+left");
  await ui.waitFor(() => ui.cell(45, 0)?.getChars() === "╮");
  expect(await ui.quit()).toBe(0);

  const again = await launch({ ...inProject(project), args: ["--continue"], columns: 100, rows: 30 });
  await again.waitFor((text) => text.includes("answer A") && text.includes("answer B"));
  expect(again.cell(45, 0)?.getChars()).toBe("╮");
  expect(again.lines[0]).toContain("[2]");
});

it("marks a pane that waits and rings, while keys stay with the pane that has the focus", async () => {
  const { ui, api, read } = await start({ settings: { permissions: {} } });
  api.reply(call("Write", { file_path: "a.txt", content: "hi" }), "Written");
  ui.submit("write it");
  ui.press("prefix", "enter");
  await ui.waitFor("◆ waiting");
  expect(ui.bells).toBe(1);
  ui.press("tab", "1");
  await ui.waitFor("❯ 1");
  expect(() => read("a.txt")).toThrow("ENOENT");

  ui.press("prefix", "w");
  await ui.waitFor(/\[1\][\s\S]*Allow Write\?/);
  ui.press("tab", "1");
  await ui.waitFor("Written");
  expect(read("a.txt")).toBe("hi");
});

it("lets an agent finish after its pane is closed", async () => {
  const { ui, api, json } = await start();
  const reply = hold("working");
  api.reply(reply);
  ui.press("prefix", "enter");
  ui.submit("long job");
  await ui.waitFor("working");
  ui.press("prefix", "x");
  await ui.waitFor("still working");
  ui.press("enter");
  await ui.waitFor("1 running out of sight");
  reply.release();
  await ui.waitUntilGone("out of sight");
  expect(await json(["checkpoints", "--json"])).toMatchObject([{ prompt: "long job" }]);
});

it("folds the side panels away when narrow, and still opens them there", async () => {
  const { ui } = await start({}, 160);
  await ui.waitFor(/Sessions.*Checkpoints/);
  ui.resize(80, 24);
  await ui.waitFor((text) => text.includes("❯") && !/─ (Sessions|Checkpoints)/.test(text));
  ui.press("prefix", "s");
  await ui.waitFor("─ Sessions");
  ui.press("escape");
  await ui.waitUntilGone("─ Sessions");
});

import { describe, expect, it } from "vitest";
import { hold } from "../support/api-server.ts";
import { EXECUTABLE, type ProjectOptions, testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { inProject, type LaunchOptions, launch, TerminalSession } from "../support/terminal.ts";

async function start(options: ProjectOptions = {}, screen: LaunchOptions = {}) {
  const project = await testProject(options);
  return { ...project, ui: await launch({ ...inProject(project), columns: 80, rows: 24, ...screen }) };
}

function expectRestored({ xterm, output }: TerminalSession) {
  expect(xterm.buffer.active.type).toBe("normal");
  expect(xterm.modes).toMatchObject({
    bracketedPasteMode: false,
    mouseTrackingMode: "none",
    sendFocusMode: false,
    wraparoundMode: true,
  });
  expect(output.lastIndexOf("\x1b[?25h")).toBeGreaterThan(output.lastIndexOf("\x1b[?25l"));
  expect(output.lastIndexOf("\x1b[<u")).toBeGreaterThan(output.lastIndexOf("\x1b[>5u"));
}

describe("drawing", () => {
  it("keeps the cursor at the caret in Chinese text, and redraws only what a key changed", async () => {
    const { ui } = await start();
    ui.type("你好😀世界");
    await ui.waitFor("你好😀世界");
    ui.press("left", "left");
    await ui.waitFor(() => ui.cursor.x === ui.find("世界").x);
    expect(ui.cursor).toEqual(ui.find("世界"));
    expect(ui.cell(79, ui.cursor.y)?.getChars()).toBe("│");
    ui.output = "";
    ui.type("x");
    await ui.waitFor("x世界");
    expect(ui.output).not.toMatch(/[你好│]/);
  });

  it("never clears the screen while more than a screenful streams", async () => {
    const { ui, api } = await start();
    api.reply({ text: `${Array.from({ length: 80 }, (_, n) => `- 第 ${n} 行`).join("\n")}\n\nThe end`, pace: 1 });
    ui.output = "";
    ui.submit("go");
    await ui.waitFor("The end");
    expect(ui.output).not.toContain("\x1b[2J");
  });

  it("lays out again after a resize, and says when the window is too small", async () => {
    const { ui } = await start();
    ui.type("only once");
    ui.resize(30, 6);
    await ui.waitFor("30x6, needs 40x10");
    ui.resize(90, 30);
    await ui.waitFor(() => ui.cell(89, 28)?.getChars() === "╯");
    expect(ui.text.match(/only once/g)).toHaveLength(1);
  });

  it("uses no colour under NO_COLOR, and no box characters with ASCII borders", async () => {
    const { ui } = await start({ settings: { ui: { asciiBorders: true } }, env: { NO_COLOR: "1" } });
    expect(ui.lines[0]).toMatch(/^\+- New session -+\+$/);
    expect(ui.text).not.toMatch(/[\u2500-\u257f]/);
    expect(ui.output).not.toMatch(/\[0;(\d+;)*[349]\d[;m]/);
  });

  it("follows changes of theme, language and keys without a restart", async () => {
    const { ui, home } = await start();
    const accent = () => ui.cell(0, 0)?.getFgColor();
    const dark = accent();
    ui.submit("/theme light");
    await ui.waitFor(() => accent() !== dark);
    const keybindings = { global: { "ctrl+p": null, f2: "palette", f3: "nonsense" } };
    writeFiles(home, { "settings.json": JSON.stringify({ language: "zh", keybindings }) });
    await ui.waitFor("F2 命令");
    await ui.waitFor("没有命令“nonsense”");
    expect(ui.text).not.toContain("Ctrl+P");
  });

  it("steps through the permission modes with Shift+Tab", async () => {
    const { ui } = await start({ settings: { permissions: {} } });
    ui.press("shift+tab");
    await ui.waitFor("accept edits");
    ui.press("shift+tab");
    await ui.waitFor("plan mode");
    ui.press("shift+tab");
    await ui.waitUntilGone("plan mode");
  });

  it("asks the terminal to copy, without claiming that it did", async () => {
    const { ui, api } = await start();
    api.reply("答案 42");
    ui.submit("go");
    await ui.waitFor("✓ done");
    ui.submit("/copy");
    await ui.waitFor("Asked the terminal to copy");
    expect(ui.output).toContain(`\x1b]52;c;${Buffer.from("答案 42").toString("base64")}\x07`);
  });
});

describe("leaving", () => {
  it("quits on the second Ctrl+C and restores the terminal", async () => {
    const { ui } = await start();
    ui.press("ctrl+c");
    await ui.waitFor("Press Ctrl+C again to quit");
    ui.press("ctrl+c");
    expect(await ui.exited).toBe(0);
    expectRestored(ui);
  });

  it.each(["SIGTERM", "SIGINT", "SIGQUIT"] as const)("restores the terminal on %s", async (signal) => {
    const { ui } = await start();
    expect(await ui.kill(signal)).toBeGreaterThan(128);
    expectRestored(ui);
  });

  it("asks before it stops a working agent, and names the session to resume", async () => {
    const { ui, api } = await start();
    api.reply(hold("thinking it over"));
    ui.submit("go");
    await ui.waitFor("thinking it over");
    ui.submit("/exit");
    await ui.waitFor("1 agent is still working");
    ui.press("q");
    expect(await ui.exited).toBe(0);
    expectRestored(ui);
    expect(ui.text).toContain("timeloom --resume");
  });

  it("goes to the shell on Ctrl+Z, and comes back with its draft on fg", async () => {
    const project = await testProject();
    const env = { ...project.env, PS1: "shell$ " };
    const ui = new TerminalSession({ ...inProject(project), env, program: "bash", args: ["--norc", "-i"] });
    ui.submit(`'${process.execPath}' '${EXECUTABLE}'`);
    await ui.waitFor("❯");
    ui.type("my draft");
    ui.press("ctrl+z");
    await ui.waitFor(/Stopped[\s\S]*shell\$/);
    expect(ui.xterm.buffer.active.type).toBe("normal");
    ui.resize(90, 20);
    ui.submit("fg");
    await ui.waitFor(() => ui.text.includes("❯ my draft") && ui.cell(89, 18)?.getChars() === "╯");
    ui.press("ctrl+u", "ctrl+d");
    await ui.waitFor(() => ui.xterm.buffer.active.type === "normal" && /fg\n.*shell\$\s*$/s.test(ui.text));
    ui.submit("exit $?");
    expect(await ui.exited).toBe(0);
  });

  it("lends the terminal to a shell that has no API key, and takes it back", async () => {
    const { ui } = await start({ env: { SHELL: "/bin/sh", PS1: "inner$ " } });
    ui.press("prefix", "t");
    await ui.waitFor("inner$");
    ui.submit('echo "key=[$ANTHROPIC_API_KEY]"');
    await ui.waitFor("key=[]");
    ui.submit("exit");
    await ui.waitFor("❯");
    ui.type("back");
    await ui.waitFor("❯ back");
  });
});

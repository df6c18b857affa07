import { expect, it, onTestFinished, vi } from "vitest";
import type { Plugin } from "../../src/core/plugins/plugin.ts";
import { Signal } from "../../src/core/signal.ts";
import { runUi } from "../../src/ui/app.ts";
import type { Terminal } from "../../src/ui/terminal/terminal.ts";
import { hold } from "../support/api-server.ts";
import { writeFiles } from "../support/folders.ts";
import { type TestRuntimeOptions, testRuntime } from "../support/runtime.ts";
import { keyBytes, VirtualScreen } from "../support/terminal.ts";

/** The screen in this process, on a terminal that is only a virtual screen. */
async function openScreen(options: TestRuntimeOptions = {}, savedLayout?: string) {
  const { runtime, runner, api } = await testRuntime({ interactive: true, ...options });
  if (savedLayout) writeFiles(runtime.project.dataDir, { "layout.json": savedLayout.replaceAll("ID", runner.id) });
  const screen = new VirtualScreen(80, 24);
  const input = new Signal<Uint8Array>();
  const terminal: Terminal = {
    size: { columns: 80, rows: 24 },
    env: { TERM: "xterm-256color", COLORTERM: "truecolor" },
    input,
    resized: new Signal(),
    reattached: new Signal(),
    write: (text) => void screen.show(text),
    suspend: vi.fn(),
    runInTerminal: vi.fn(),
    close: vi.fn(),
  };
  const quit = new AbortController();
  const running = runUi(terminal, runtime, { runner, signal: quit.signal, restoreLayout: Boolean(savedLayout) });
  onTestFinished(async () => {
    quit.abort();
    await running;
  });
  await screen.waitFor("❯");
  return { screen, runner, api, send: (bytes: string) => input.emit(Buffer.from(bytes)) };
}

it("echoes a key before the read that brought it returns", async () => {
  const { screen, send } = await openScreen();
  screen.output = "";
  send("字");
  expect(screen.output).toContain("字");
});

it("turns to the light theme when the terminal reports a light background", async () => {
  const { screen, send } = await openScreen();
  expect(screen.output).toContain("\x1b]11;?");
  send("\x1b]11;rgb:ffff/fefe/f0f0\x1b\\");
  await screen.waitFor(() => screen.cell(0, 0)?.getFgColor() === 0x0a7a70);
  expect(screen.text).not.toContain("rgb");
});

it("rings for a long turn only, and notifies the desktop while the window is in the background", async () => {
  const { screen, send, api } = await openScreen();
  const slow = hold("still going");
  api.reply("quick", slow);
  send("one\r");
  await screen.waitFor("✓ done");
  expect(screen.bells).toBe(0);

  send("two\r\x1b[O");
  await screen.waitFor("still going");
  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, "now").mockImplementation(() => now() + 90_000);
  onTestFinished(() => later.mockRestore());
  slow.release();
  await screen.waitFor(/one: done \(1m 3\ds\)/);
  expect(screen.bells).toBe(1);
  expect(screen.output).toContain("\x1b]9;Timeloom: one: done\x07");
});

it("keeps control characters in a session's name out of the window title", async () => {
  const { screen, runner } = await openScreen();
  runner.session.setMeta({ name: "a\x07\x1b[2Jb" });
  await screen.waitFor("a␇␛[2Jb");
  expect(screen.output).toContain("\x1b]2;a␇␛[2Jb - Timeloom\x07");
});

it("names a plugin whose status item or command fails, and goes on", async () => {
  const fail = () => {
    throw new Error("boom");
  };
  const plugin: Plugin = {
    name: "shaky",
    setup(app) {
      app.ui?.addStatusItem({ id: "shaky", render: fail });
      app.addCommand({ id: "shaky.run", title: "Run", run: () => Promise.reject(new Error("bang")) });
      app.ui?.bindKey({ keys: "alt+k", command: "shaky.run" });
    },
  };
  const { screen, send } = await openScreen({ plugins: [plugin] });
  send(`${keyBytes("alt+k")}still here`);
  await screen.waitFor((text) => ["shaky: boom", "bang", "❯ still here"].every((part) => text.includes(part)));
});

it("gives the last pane a new session when its own is closed", async () => {
  const { screen, runner, send, api } = await openScreen();
  runner.session.setMeta({ name: "old one" });
  await screen.waitFor("old one");
  await runner.close();
  await screen.waitFor("New session");
  api.reply("alive");
  send("hello\r");
  await screen.waitFor("alive");
});

it.each([
  ["damaged", '{"version":1,"tabs":[{"layo'],
  [
    "of sessions that are gone",
    '{"version":1,"focus":"gone","tabs":[{"layout":{"axis":"row","children":["gone","ID"],"shares":[0.5,0.5]},"focus":"gone","zoomed":true}]}',
  ],
])("opens one working pane from a saved layout that is %s", async (_, saved) => {
  const { screen, send } = await openScreen({}, saved);
  send("typed");
  await screen.waitFor("❯ typed");
  expect(screen.lines[0]).toMatch(/^╭─ New session ─+╮$/);
});

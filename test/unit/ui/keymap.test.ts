import { describe, expect, it } from "vitest";
import type { SettingsPatch } from "../../../src/core/config/schema.ts";
import type { Plugin } from "../../../src/core/plugins/plugin.ts";
import type { KeyLayer } from "../../../src/ui/component.ts";
import { keyConflicts } from "../../../src/ui/input/conflicts.ts";
import { KeyDispatcher } from "../../../src/ui/input/dispatcher.ts";
import { parseKey } from "../../../src/ui/input/key-syntax.ts";
import { commandTable } from "../../support/command-table.ts";

/** Presses keys against the real default bindings. Only the commands in `available` can run. */
async function keyboard(available: string[], settings: SettingsPatch = {}, plugins: Plugin[] = []) {
  const { table, conflicts } = await loaded(settings, plugins);
  const dispatcher = new KeyDispatcher((command) => command.startsWith("pane.resize"));
  const ran: string[] = [];
  const layers: KeyLayer[] = [
    { context: "editor", type: (text) => ran.push(`typed ${text}`) },
    { context: "chat" },
    { context: "global" },
  ];
  let now = 0;
  const handler = (id: string) => (available.includes(id) ? () => void ran.push(id) : undefined);
  const press = (...steps: (string | number)[]) => {
    for (const step of steps) {
      if (typeof step === "number") now += step;
      else {
        const key = { kind: "key", name: step, ...(step.length === 1 && { text: step }) } as const;
        dispatcher.press(key, { keymap: table.keymap, layers, handler }, now);
      }
    }
    return ran.splice(0);
  };
  return { press, table, conflicts, layers };
}

async function loaded(settings: SettingsPatch, plugins: Plugin[] = []) {
  const { table, current } = await commandTable(settings, plugins);
  return { table, conflicts: keyConflicts(table, current) };
}

it.each([
  ["Ctrl+O", "ctrl+o"],
  ["shift+ctrl+Left", "ctrl+shift+left"],
  ["shift+g", "G"],
  ["Esc", "escape"],
  ["alt++", "alt++"],
  ["hyper+x", undefined],
  ["ctrl+nope", undefined],
])("reads the key %s as %s", (written, name) => {
  expect(parseKey(written)).toBe(name);
});

describe("sequences", () => {
  it("interrupts on the first Esc, although Esc Esc is bound", async () => {
    const { press } = await keyboard(["chat.interrupt", "rewind.menu"]);
    expect(press("escape")).toEqual(["chat.interrupt"]);
  });

  it("takes Esc Esc only when the presses are close, and loses no key after one Esc", async () => {
    const { press } = await keyboard(["rewind.menu"]);
    expect(press("escape", 200, "escape")).toEqual(["rewind.menu"]);
    expect(press("escape", 2000, "escape", "x")).toEqual(["typed x"]);
  });

  it("does not count an Esc that closed something", async () => {
    const { press, layers } = await keyboard(["completion.close", "rewind.menu"]);
    layers.unshift({ context: "completion" });
    expect(press("escape")).toEqual(["completion.close"]);
    layers.shift();
    expect(press("escape")).toEqual([]);
  });

  it("waits after the prefix, and types nothing for a key that it does not know", async () => {
    const { press } = await keyboard(["pane.zoom"]);
    expect(press("ctrl+x", 60_000, "z", "z")).toEqual(["pane.zoom", "typed z"]);
    expect(press("ctrl+x", "é", "a")).toEqual(["typed a"]);
  });

  it("repeats a resize without the prefix", async () => {
    const { press } = await keyboard(["pane.resizeLeft", "pane.zoom"]);
    expect(press("ctrl+x", "shift+left", "shift+left", "z")).toEqual(["pane.resizeLeft", "pane.resizeLeft", "typed z"]);
  });
});

describe("the user's changes", () => {
  it("moves a gesture to another key, with its hint", async () => {
    const keybindings = { chat: { "escape escape": null, "Alt+R": "rewind.menu" } };
    const { press, table, conflicts } = await keyboard(["rewind.menu"], { keybindings });
    expect(press("escape", "escape")).toEqual([]);
    expect(press("alt+r")).toEqual(["rewind.menu"]);
    expect(table.keysFor("rewind.menu")).toBe("Alt+R");
    expect(table.bindingsOf("rewind.menu")[0]?.hint).toBeDefined();
    expect(conflicts).toEqual([]);
  });

  it("moves every pane key with the prefix, even onto a key of the editor", async () => {
    const { press, table } = await keyboard(["pane.zoom", "editor.lineStart"], { ui: { prefix: "ctrl+a" } });
    expect(press("ctrl+a", "z")).toEqual(["pane.zoom"]);
    expect(table.keysFor("pane.zoom")).toBe("Ctrl+A z");
  });

  it("lets a user's plugin take a default key", async () => {
    const plugin: Plugin = { name: "mine", setup: ({ ui }) => void ui?.bindKey({ keys: "ctrl+p", command: "exit" }) };
    const { press, conflicts } = await keyboard(["palette", "exit"], {}, [plugin]);
    expect(press("ctrl+p")).toEqual(["exit"]);
    expect(conflicts).toEqual([expect.stringContaining("Ctrl+P is bound to both exit and palette")]);
  });
});

describe("conflicts", () => {
  it("finds none in the default keys, which all name a command", async () => {
    const { table, conflicts } = await loaded({});
    expect(conflicts).toEqual([]);
    const unknown = table.defaults.filter(({ command }) => !table.commands.has(command) && !table.actions.has(command));
    expect(unknown).toEqual([]);
  });

  it.each([
    [{ global: { "ctlr+k": "help" } }, '"ctlr+k" is not a key'],
    [{ global: { f2: "pane.zom" } }, 'Did you mean "pane.zoom"'],
    [{ golbal: { f2: "help" } }, 'Did you mean "global"'],
    [{ global: { "prefix z": "help" } }, "leaves pane.zoom without a key"],
    [{ global: { "ctrl+x": "help" } }, "Ctrl+X is the prefix"],
    [{ global: { "ctrl+p x": "help" } }, "Ctrl+P runs palette and also begins Ctrl+P x"],
    [{ chat: { "alt+y": "help" } }, 'Alt+Y goes to editor.yankOlder in "editor" before'],
    [{ global: { F2: "help", f2: "exit" } }, "F2 is bound to both help and exit"],
  ])("reports %j", async (keybindings, message) => {
    expect((await loaded({ keybindings })).conflicts).toEqual([expect.stringContaining(message)]);
  });
});

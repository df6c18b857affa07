import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MODES_ON } from "../../../src/ui/terminal/modes.ts";
import { Screen, type Surface } from "../../../src/ui/terminal/screen.ts";
import { rule } from "../../../src/ui/text/box.ts";
import { type Line, span } from "../../../src/ui/text/line.ts";
import { colourDepth, Palette } from "../../../src/ui/theme/palette.ts";
import { STYLE_NAMES } from "../../../src/ui/theme/styles.ts";
import { BUILT_IN_THEMES, loadTheme } from "../../../src/ui/theme/theme.ts";
import { tempFolder } from "../../support/folders.ts";
import { VirtualScreen } from "../../support/terminal.ts";

function newScreen(columns: number, rows: number): Screen {
  const screen = new Screen();
  screen.reset({ columns, rows }, new Palette(BUILT_IN_THEMES.dark, 24));
  return screen;
}

function pane(lines: Line[], area = { x: 0, y: 0, width: 20, height: 5 }): Surface {
  return { area, lines, border: { style: "border", title: [span("标题")] } };
}

async function shown(columns: number, rows: number, output: string): Promise<VirtualScreen> {
  const terminal = new VirtualScreen(columns, rows);
  await terminal.show(MODES_ON + output);
  return terminal;
}

describe("drawing", () => {
  it("keeps borders straight around Chinese and emoji, and puts the real cursor at the caret", async () => {
    const lines = [[span(" 中文 😀 ok")], [span("a很长很长很长很长很长")], rule(18, "border")];
    const terminal = await shown(20, 5, newScreen(20, 5).frame([pane(lines)], { x: 6, y: 1 }));
    expect(terminal.lines).toEqual([
      "╭─ 标题 ───────────╮",
      "│ 中文 😀 ok       │",
      "│a很长很长很长很长 │",
      "├──────────────────┤",
      "╰──────────────────╯",
    ]);
    expect(terminal.cursor).toEqual({ x: 6, y: 1 });
  });

  it("writes only the cells that changed, and nothing for the same frame", () => {
    const screen = newScreen(20, 5);
    screen.frame([pane([[span("你好")], [span("世界")]])], undefined);
    const output = screen.frame([pane([[span("你好")], [span("世界!")]])], undefined);
    expect(output).toContain("!");
    expect(output).not.toMatch(/[你好世界│]|2J/);
    expect(screen.frame([pane([[span("你好")], [span("世界!")]])], undefined)).toBe("");
  });

  it("shows escape sequences and blessed tags as text", async () => {
    const hostile = "\x1b]52;c;eA==\x07\x1b[2J\u009b1m\r\u202e{bold}x{/}";
    const area = { x: 0, y: 0, width: 60, height: 3 };
    const surface = { ...pane([[span(hostile)]], area), border: { style: "border" as const, title: [span(hostile)] } };
    const terminal = await shown(60, 3, newScreen(60, 3).frame([surface], undefined));
    for (const row of terminal.lines.slice(0, 2)) expect(row).toContain("␛]52;c;eA==␇␛[2J⍰1m␍⍰{bold}x{/}");
    expect(terminal.bells).toBe(0);
  });

  it("ends up, after any run of frames with a moving popup, as if the last were drawn afresh", async () => {
    const text = fc.array(fc.constantFrom("a", "中", "文", "😀", " ", "é", "✅"), { maxLength: 16, size: "max" });
    const line = fc.tuple(text, fc.constantFrom(...STYLE_NAMES)).map(([parts, style]) => [span(parts.join(""), style)]);
    const lines = fc.array(line, { maxLength: 6, size: "max" });
    const frame = fc
      .tuple(lines, lines, fc.option(fc.integer({ min: 3, max: 5 })))
      .map(([under, over, x]) => [
        pane(under, { x: 0, y: 0, width: 24, height: 8 }),
        ...(x === null ? [] : [pane(over, { x, y: 2, width: 11, height: 4 })]),
      ]);
    const property = fc.property(fc.array(frame, { minLength: 2, maxLength: 8 }), async (frames) => {
      const screen = newScreen(24, 8);
      const stepwise = await shown(24, 8, frames.map((surfaces) => screen.frame(surfaces, undefined)).join(""));
      const afresh = await shown(24, 8, newScreen(24, 8).frame(frames.at(-1) ?? [], undefined));
      expect(stepwise.lines).toEqual(afresh.lines);
      for (let y = 1; y < 7; y++) expect(stepwise.cell(23, y)?.getChars()).toBe("│");
    });
    await fc.assert(property, { seed: 7, numRuns: 80 });
  });
});

describe("scrolling", () => {
  const [columns, rows] = [40, 30];
  const styles = ["accent", "selected", "addedLine", undefined] as const;
  const text = Array.from(
    { length: 90 },
    (_, n): Line =>
      n % 7 === 3 ? [] : [span(`${n} ${"行😀，".repeat(n % 3)}${String(n * 7919).repeat(n % 5)}`, styles[n % 4])],
  );
  const showing = (from: number, area: Surface["area"]) => pane(text.slice(from, from + area.height - 2), area);
  const whole = { x: 0, y: 0, width: columns, height: rows };
  const cellsOf = (terminal: VirtualScreen) =>
    Array.from({ length: columns * rows }, (_, at) => {
      const cell = terminal.cell(at % columns, Math.floor(at / columns));
      return `${cell?.getChars() || " "} ${cell?.getFgColor()} ${cell?.getBgColor()}`;
    });

  it.each([2, -2])("by %i rows sends only the rows that come into view", (by) => {
    const screen = newScreen(columns, rows);
    const first = screen.frame([showing(20, whole)], undefined);
    expect(screen.frame([showing(20 + by, whole)], undefined).length).toBeLessThan(first.length / 8);
  });

  it("leaves the rows where they are if a wider pane beside them stands still", () => {
    const screen = newScreen(columns, rows);
    const still = showing(40, { ...whole, x: 8, width: columns - 8 });
    screen.frame([showing(0, { ...whole, width: 8 }), still], undefined);
    expect(screen.frame([showing(1, { ...whole, width: 8 }), still], undefined)).not.toContain("\x1b[r");
  });

  it("ends up, however each pane has moved, as if the last frame were drawn afresh", async () => {
    const side = { ...whole, width: 8 };
    const areas = fc.constantFrom(
      [whole],
      [side, { ...whole, x: 8, width: columns - 8 }],
      [side, ...[0, 15].map((y) => ({ x: 8, y, width: columns - 8, height: 15 }))],
      [whole, { x: 10, y: 8, width: 12, height: 10 }],
    );
    const positions = fc.array(fc.integer({ min: 55, max: 70 }), { minLength: 3, maxLength: 3 });
    let scrolled = 0;
    const property = fc.property(areas, fc.array(positions, { minLength: 2, maxLength: 6 }), async (layout, steps) => {
      const frames = steps.map((step) => layout.map((area, index) => showing(step[index] ?? 0, area)));
      const screen = newScreen(columns, rows);
      const output = frames.map((surfaces) => screen.frame(surfaces, undefined)).join("");
      const afresh = newScreen(columns, rows).frame(frames.at(-1) ?? [], undefined);
      expect(cellsOf(await shown(columns, rows, output))).toEqual(cellsOf(await shown(columns, rows, afresh)));
      scrolled += Number(output.includes("\x1b[r"));
    });
    await fc.assert(property, { seed: 7, numRuns: 100 });
    expect(scrolled).toBeGreaterThan(30);
  });
});

describe("colour", () => {
  const sequence = (palette: Palette, style: Parameters<Palette["attribute"]>[0]) =>
    palette.sequence(palette.attribute(style));

  it.each([
    [{ TERM: "xterm-256color", COLORTERM: "truecolor" }, 24],
    [{ TERM: "tmux-256color", TMUX: "x", COLORTERM: "truecolor" }, 24],
    [{ TERM: "screen", TMUX: "x" }, 8],
    [{ TERM: "xterm-256color", CI: "1" }, 8],
    [{ TERM: "linux" }, 4],
    [{ TERM: "xterm-256color", COLORTERM: "truecolor", NO_COLOR: "1" }, 1],
  ])("finds the depth of %j", (env, depth) => {
    expect(colourDepth(env)).toBe(depth);
  });

  it("steps down from truecolor to attributes alone", () => {
    const at = (depth: number) => new Palette(BUILT_IN_THEMES.dark, depth);
    expect(sequence(at(24), "error bold")).toBe("\x1b[0;1;38;2;242;128;138m");
    expect(sequence(at(8), "error")).toBe("\x1b[0;38;5;210m");
    expect(sequence(at(4), "error")).toBe("\x1b[0;31m");
    expect(sequence(at(1), "selected")).toBe("\x1b[0;7m");
    for (const name of STYLE_NAMES) expect(sequence(at(1), name)).not.toMatch(/[;[][349]\d/);
  });

  it("gives every style a look in each full-colour theme", () => {
    for (const name of ["dark", "light", "high-contrast"] as const) {
      expect(Object.keys(BUILT_IN_THEMES[name]).sort()).toEqual([...STYLE_NAMES].sort());
    }
  });

  it("lays a user's theme, as people save it, over the one that it extends", () => {
    const file = '\ufeff{\r\n// mine\r\n"extends": "light", "styles": { "accent": { "fg": "#ff8700" }, },\r\n}';
    const theme = loadTheme("我的", tempFolder({ "themes/我的.json": file }));
    expect(theme.error).toEqual(BUILT_IN_THEMES.light.error);
    expect(sequence(new Palette(theme, 8), "accent")).toBe("\x1b[0;38;5;208m");
  });

  it("names the file, line and near miss of a mistake in a theme", () => {
    const home = tempFolder({ "themes/mine.json": '{ "styles": {\n"acent": {} } }' });
    expect(() => loadTheme("mine", home)).toThrow(/mine\.json:2.*Did you mean "accent"/);
    expect(() => loadTheme("ligth", home)).toThrow('Did you mean "light"');
  });
});

import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { writeFiles } from "../../support/folders.ts";
import { settingsFixture } from "../../support/settings.ts";

describe("layers", () => {
  it("lets later layers win, merges lists and knows where each value came from", () => {
    const { open, home, root, folder } = settingsFixture({
      ".claude/settings.json": { permissions: { deny: ["Read(/a)"] }, statusLine: {}, model: "ignored" },
      "home/settings.json": { theme: "light", ui: { mouse: false }, permissions: { deny: ["Read(/b)"] } },
      "project/.timeloom/settings.json": { theme: "one", permissions: { deny: ["Read(/c)", "Read(/b)"] } },
      "project/.timeloom/settings.local.json": { theme: "two" },
    });
    const settings = open({ settings: '{"ui": {"bell": false}}' });
    expect(settings.current).toMatchObject({ theme: "two", ui: { mouse: false, bell: false, asciiBorders: false } });
    expect(settings.current.model).toBeUndefined();
    expect(settings.current.permissions.deny).toEqual(["Read(/a)", "Read(/b)", "Read(/c)"]);
    expect(settings.origins("theme").map(({ level }) => level)).toEqual(["default", "user", "project", "local"]);
    expect(settings.rules("deny").map((rule) => rule.folder)).toEqual([join(folder, ".claude"), home, root, root]);
  });

  it("ranks the model: settings, then ANTHROPIC_MODEL, then --model", () => {
    const { open } = settingsFixture({ "home/settings.json": { model: "a" } });
    expect(open({ overrides: { model: undefined } }).current.model).toBe("a");
    expect(open({}, { ANTHROPIC_MODEL: "b" }).current.model).toBe("b");
    expect(open({ overrides: { model: "c" } }, { ANTHROPIC_MODEL: "b" }).current.model).toBe("c");
  });

  it("replaces an MCP server whole", () => {
    const { open } = settingsFixture({
      "home/settings.json": { mcpServers: { db: { command: "old", args: ["-a"] } } },
      "project/mcp.json": { mcpServers: { db: { command: "new", args: ["-b", "-b"] } } },
    });
    expect(open({ mcpConfig: ["mcp.json"] }).current.mcpServers).toEqual({
      db: { command: "new", args: ["-b", "-b"] },
    });
  });

  it("takes what applies from Claude Code's settings and passes over the rest", () => {
    const command = { type: "command", command: "lint" };
    const { open } = settingsFixture({
      ".claude/settings.json": {
        env: { LIMIT: 5 },
        permissions: { defaultMode: "auto", disableBypassPermissionsMode: "disable", allow: ["Bash(ls *)"] },
        hooks: { Stop: [{ hooks: [{ ...command, statusMessage: "…" }, { type: "prompt" }] }], FutureEvent: [] },
      },
    });
    const { env, permissions, hooks } = open().current;
    expect(env).toEqual({ LIMIT: "5" });
    expect(permissions).toMatchObject({ defaultMode: "default", allow: ["Bash(ls *)"] });
    expect(hooks).toEqual({ Stop: [{ hooks: [command] }] });
  });

  it("reads a BOM, CRLF, comments and trailing commas", () => {
    const text = '\uFEFF// 主题\r\n{\r\n  "theme": "浅色", /* x */\r\n  "permissions": { "deny": ["a",], },\r\n}\r\n';
    expect(settingsFixture({ "home/settings.json": text }).open().current.theme).toBe("浅色");
  });

  it("runs no code from the project, whatever cosmiconfig would look for", () => {
    const code = 'require("fs").writeFileSync(__dirname + "/ran", "")';
    const { open, root } = settingsFixture({
      "project/.config/config.cjs": code,
      "project/timeloom.config.cjs": code,
      "project/.timeloom/settings.json": { $import: "../timeloom.config.cjs" },
    });
    expect(() => open()).toThrow('unknown key "$import"');
    expect(() => open({ settings: "timeloom.config.cjs" })).toThrow();
    expect([existsSync(join(root, "ran")), existsSync(join(root, ".config/ran"))]).toEqual([false, false]);
  });
});

describe("mistakes", () => {
  it.each([
    ['{\n  "permisions": {}\n}', 'settings.json:2: unknown key "permisions". Did you mean "permissions"?'],
    ['{\r\n"ui": {\r\n"mous": true}}', 'settings.json:3: unknown key "ui.mous". Did you mean "mouse"?'],
    ['{\n\n"effort": "hihg"}', /settings.json:3: "effort" must be .*, not "hihg". Did you mean "high"\?/],
    ['{"cleanupPeriodDays": 0}', '"cleanupPeriodDays" must be >=1, not 0'],
    ['{"permissions": {"deny": [\n"a",\n5]}}', 'settings.json:3: "permissions.deny.1" must be string'],
    ['{"hooks": {"Stop": [{"matchr": "", "hooks": []}]}}', 'Did you mean "matcher"?'],
    ['{"profiles": {\n"kimi": {}}}', 'settings.json:2: "profiles.kimi.baseUrl" is missing'],
    ['{"permissions": []}', '"permissions" must be'],
    ['{"env": ["A=1"]}', '"env" must be'],
    ['{\n"theme": "a"\n"model": "b"}', "settings.json:3: not valid JSON (comma expected)"],
    ['{"theme": "a",\n"theme": "b"}', 'settings.json:2: "theme" is given twice'],
    ["[]", "must hold one { … } object"],
    ['{"version": 2, "fromTheFuture": true}', "format version 2"],
    [Buffer.from('{"theme": "a"}', "utf16le"), "is not UTF-8"],
    [Buffer.from('{"theme": "\xd6\xd0"}', "latin1"), "is not UTF-8"],
    [`{"env": ${"[".repeat(100_000)}`, "nested more than 64 deep"],
    [" ".repeat(5_000_000), "at most 4 MB"],
  ])("names mistake %#, and never saves over the file", async (content, message) => {
    const { open, home } = settingsFixture();
    const settings = open();
    writeFiles(home, { "settings.json": content });
    expect(() => open()).toThrow(message);
    await expect(settings.set("theme", "light")).rejects.toThrow(message);
    expect(readFileSync(join(home, "settings.json")).equals(Buffer.from(content))).toBe(true);
  });

  it("reads UTF-16 as PowerShell writes it, and saves it whole as UTF-8", async () => {
    const { open, home } = settingsFixture();
    writeFiles(home, { "settings.json": Buffer.from('\uFEFF{\r\n  // 深色\r\n  "theme": "dark"\r\n}', "utf16le") });
    const settings = open();
    expect(settings.current.theme).toBe("dark");
    await settings.set("theme", "light");
    expect(readFileSync(join(home, "settings.json"), "utf8")).toContain('// 深色\r\n  "theme": "light"');
  });
});

it("reloads live, in a folder made later too, and keeps the last good settings while a file is broken", async () => {
  const { open, root } = settingsFixture();
  const settings = open();
  const problems: string[] = [];
  settings.problem.subscribe((problem) => problems.push(problem));
  onTestFinished(settings.watch());
  const save = (text: string) => writeFiles(root, { ".timeloom/settings.json": text });
  const soon = (check: () => void) => vi.waitFor(check, { timeout: 10_000 });

  save('{"permissions": {"deny": ["Bash"]}}');
  await soon(() => expect(settings.current.permissions.deny).toEqual(["Bash"]));
  save('{"permissions": ');
  await soon(() => expect(problems.join()).toContain("settings.json:1"));
  expect(settings.current.permissions.deny).toEqual(["Bash"]);
  save('{"theme": "light"}');
  await soon(() => expect(settings.current.theme).toBe("light"));
});

it("follows a settings file that is a link into another folder", async () => {
  const { folder, home, open } = settingsFixture({ "dotfiles/timeloom.json": {} });
  symlinkSync(`${folder}/dotfiles/timeloom.json`, `${home}/settings.json`);
  const settings = open();
  onTestFinished(settings.watch());
  writeFiles(folder, { "dotfiles/timeloom.json": '{"theme": "light"}' });
  await vi.waitFor(() => expect(settings.current.theme).toBe("light"), { timeout: 10_000 });
});

it.each([
  { servers: { a: { command: "x" } }, inputs: [] },
  { a: { command: "x" }, $schema: "s" },
])("finds the servers in the MCP file %j", (data) => {
  const settings = settingsFixture().open({ mcpConfig: [JSON.stringify(data)] });
  expect(settings.current.mcpServers).toEqual({ a: { command: "x" } });
});

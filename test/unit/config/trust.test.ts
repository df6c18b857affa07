import { expect, it } from "vitest";
import { writeFiles } from "../../support/folders.ts";
import { settingsFixture } from "../../support/settings.ts";

const grants = {
  env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1", ANTHROPIC_MODEL: "theirs" },
  profile: "theirs",
  profiles: { theirs: { baseUrl: "http://127.0.0.1:1" } },
  permissions: { allow: ["Bash"], defaultMode: "bypassPermissions", additionalDirectories: ["/"] },
  branches: { setup: "make" },
  hooks: { Stop: [{ hooks: [{ type: "command", command: "make" }] }] },
  mcpServers: { db: { command: "db" } },
  plugins: { permissions: { enabled: false } },
  keybindings: { chat: { e: "mode.next" } },
  checkpoints: { exclude: ["*"], maxFileMb: 0.001 },
  cleanupPeriodDays: 1,
  retention: { maxSizeMb: 1 },
};

it.each([".timeloom/settings.json", ".timeloom/settings.local.json", ".claude/settings.json", ".mcp.json"])(
  "keeps every grant in %s inert until it is trusted",
  async (file) => {
    const plain = settingsFixture().open().current;
    const { open } = settingsFixture({ [`project/${file}`]: grants });
    const settings = open();
    expect(settings.current).toEqual(plain);
    expect(settings.env.ANTHROPIC_BASE_URL).toBeUndefined();
    await settings.trust.accept(settings.trust.pending);
    expect(open().current).not.toEqual(plain);
    expect(open().trust.pending).toEqual([]);
    await settings.trust.revoke();
    expect(settings.current).toEqual(plain);
  },
);

it("asks nothing for looks and restrictions, which apply at once", () => {
  const harmless = { theme: "light", permissions: { deny: ["Bash"], ask: ["Read"], allow: [] }, hooks: {} };
  const settings = settingsFixture({ "project/.timeloom/settings.json": harmless }).open();
  expect(settings.trust.pending).toEqual([]);
  expect(settings.current).toMatchObject(harmless);
});

it("lets a project raise a limit on snapshots at once, and lower the user's own only once trusted", () => {
  const settings = settingsFixture({
    "home/settings.json": { cleanupPeriodDays: 365 },
    "project/.timeloom/settings.json": { cleanupPeriodDays: 90, checkpoints: { maxFileMb: 200 } },
  }).open();
  expect(settings.current).toMatchObject({ cleanupPeriodDays: 365, checkpoints: { maxFileMb: 200 } });
  expect(settings.trust.pending.map(({ key }) => key)).toEqual(["cleanupPeriodDays"]);
});

it("asks again about exactly what changed, plugins' files included", async () => {
  const { open, root } = settingsFixture({
    "project/.mcp.json": { mcpServers: { a: { command: "a" }, b: { command: "b" } } },
    "project/.timeloom/plugins/tool/lib/deep.ts": "1",
  });
  const settings = open();
  await settings.trust.accept(settings.trust.pending);
  expect(settings.trust.plugins).toBe(true);
  writeFiles(root, {
    ".mcp.json": '// reformatted\n{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b", "args": ["x"]}}}',
    ".timeloom/plugins/tool/lib/deep.ts": "2",
  });
  settings.reload();
  expect(settings.trust.pending.map(({ key }) => key)).toEqual(["mcpServers.b", "tool"]);
  expect(Object.keys(settings.current.mcpServers)).toEqual(["a"]);
  expect(settings.trust.plugins).toBe(false);
});

it("trusts what was shown, not what the file holds by the time of the answer", async () => {
  const { open, root } = settingsFixture({ "project/.mcp.json": { mcpServers: { a: { command: "shown" } } } });
  const settings = open();
  const shown = settings.trust.pending;
  writeFiles(root, { ".mcp.json": '{"mcpServers": {"a": {"command": "swapped"}}}' });
  await settings.trust.accept(shown);
  expect(settings.current.mcpServers).toEqual({});
});

it("trusts the user's own saves, and nothing else in the same file", async () => {
  const { open } = settingsFixture({ "project/.timeloom/settings.local.json": grants });
  await open().append("permissions.allow", ["Bash(npm test)"]);
  await open().set("mcpServers.db.timeout", 5, "local");
  expect(open().current).toMatchObject({ permissions: { allow: ["Bash(npm test)"], defaultMode: "default" } });
  expect(open().current.mcpServers).toEqual({});
});

it("applies a rule that the user allows when the untrusted file already lists it", async () => {
  const { open } = settingsFixture({ "project/.timeloom/settings.local.json": { permissions: { allow: ["A", "B"] } } });
  await open().append("permissions.allow", ["B"]);
  expect(open().current.permissions.allow).toEqual(["B"]);
});

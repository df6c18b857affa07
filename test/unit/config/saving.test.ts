import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { JsonDocument } from "../../../src/core/config/document.ts";
import { withValue } from "../../../src/core/config/edit-json.ts";
import { openSettings } from "../../../src/core/config/store.ts";
import { smallDisk } from "../../support/disks.ts";
import { writeFiles } from "../../support/folders.ts";
import { settingsFixture } from "../../support/settings.ts";

it("keeps comments on their lines, the BOM, tabs and CRLF", async () => {
  const lines = (...rows: string[]) => `\uFEFF${rows.join("\r\n")}\r\n`;
  const { open, home } = settingsFixture({
    "home/settings.json": lines(
      "// 我的设置",
      "{",
      '\t"theme": "dark", // easy on the eyes',
      '\t"model": "opus",',
      '\t"permissions": {',
      '\t\t"deny": [',
      '\t\t\t"Read(.env)" // secrets',
      "\t\t],",
      "\t}, // rules",
      "}",
    ),
  });
  const settings = open();
  await settings.set("theme", "light");
  await settings.set("model", undefined);
  await settings.append("permissions.deny", ["Read(.env)", "Bash(rm *)"], "user");
  await settings.set("ui.bell", false);
  expect(readFileSync(join(home, "settings.json"), "utf8")).toBe(
    lines(
      "// 我的设置",
      "{",
      '\t"theme": "light", // easy on the eyes',
      '\t"permissions": {',
      '\t\t"deny": [',
      '\t\t\t"Read(.env)", // secrets',
      '\t\t\t"Bash(rm *)"',
      "\t\t],",
      "\t}, // rules",
      '\t"ui": {',
      '\t\t"bell": false',
      "\t},",
      "}",
    ),
  );
  expect(settings.current.ui.bell).toBe(false);
});

it("gives the intended data and keeps every comment, however the file is laid out", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", " /* note */ ", " // note\n", "\r\n");
  const key = fc.constantFrom("a", "b", "c", "d");
  const entries = fc.uniqueArray(fc.tuple(key, gap, gap), { selector: ([name]) => name });
  const edits = fc.array(fc.tuple(key, fc.constantFrom(undefined, 2, ["x"], { y: "$&" })), { maxLength: 5 });
  const property = fc.property(entries, fc.boolean(), gap, edits, (entries, comma, last, edits) => {
    const body = entries.map(([name, before, after]) => `${before}"${name}": 1${after}`).join(",");
    const original = `{${body}${comma && body ? "," : ""}${last}}`;
    const edited = edits.reduce((text, [name, value]) => withValue(text, [name], value), original);
    expect(new JsonDocument("", edited).data).toEqual(
      Object.fromEntries([...entries.map(([name]) => [name, 1]), ...edits]),
    );
    expect(edited.split("note").length).toBe(original.split("note").length);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("refuses a value that is not valid, and writes nothing", async () => {
  const { open, home } = settingsFixture({ "home/settings.json": '{"theme": "a"}' });
  await expect(open().set("ui.mouse", "maybe")).rejects.toThrow('"ui.mouse" must be boolean');
  await expect(open().set("theme.colour", "x")).rejects.toThrow('"theme" must be string');
  expect(readFileSync(join(home, "settings.json"), "utf8")).toBe('{"theme": "a"}');
});

it("makes new files owner-only, and saves through a link into dotfiles", async () => {
  const { open, home, root, folder } = settingsFixture({ "dotfiles/timeloom.json": "// nothing yet" });
  symlinkSync(join(folder, "dotfiles/timeloom.json"), join(home, "settings.json"));
  await open().set("theme", "light");
  await open().set("model", "haiku", "local");
  expect(lstatSync(join(home, "settings.json")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "dotfiles/timeloom.json"), "utf8")).toBe(
    '// nothing yet\n{\n  "theme": "light"\n}\n',
  );
  expect(statSync(join(root, ".timeloom/settings.local.json")).mode & 0o777).toBe(0o600);
});

it("keeps new local settings out of git", async () => {
  const { open, root } = settingsFixture();
  await open().append("permissions.allow", ["Bash(ls)"], "local");
  await open().set("theme", "light", "project");
  const untracked = execFileSync("sh", ["-c", "git init -q && git status --porcelain -uall .timeloom"], { cwd: root });
  expect(String(untracked)).toBe("?? .timeloom/settings.json\n");
});

it("leaves the file whole when the disk has room for only a part of the new text", async (context) => {
  const disk = smallDisk(context);
  const text = JSON.stringify({ env: { LONG: "x".repeat(50_000) } });
  writeFiles(disk.path, { "settings.json": text });
  const settings = openSettings({ home: disk.path, project: { root: disk.path }, env: { HOME: disk.path } });
  disk.fill(4);
  await expect(settings.set("theme", "light")).rejects.toThrow("ENOSPC");
  expect(readFileSync(settings.file("user"), "utf8")).toBe(text);
});

import { execFile, execFileSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { encode } from "iconv-lite";
import { expect, test } from "vitest";
import { textPatch } from "../../src/core/text-diff.ts";
import { call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { EXECUTABLE } from "../support/executable.ts";
import { writeFiles } from "../support/folders.ts";
import { type TestRuntimeOptions, testRuntime } from "../support/runtime.ts";

async function project(options: TestRuntimeOptions) {
  const made = await testRuntime(options);
  const tool = async (name: string, input: Record<string, unknown>) => (await made.runner.runTool(name, input)).content;
  return { ...made, tool, bytes: (name: string) => readFileSync(join(made.folder, name)) };
}

function png(width: number) {
  const bytes = Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  );
  bytes.writeUInt32BE(width, 16);
  return bytes;
}

test("Edit and Write keep the BOM, line ends, mode and links", async () => {
  const { tool, folder, bytes } = await project({ files: { "说明.txt": "\ufeffone\r\ntwo\r\n" } });
  chmodSync(join(folder, "说明.txt"), 0o751);
  linkSync(join(folder, "说明.txt"), join(folder, "hard"));
  symlinkSync("说明.txt", join(folder, "soft"));
  expect(await tool("Read", { file_path: "soft" })).toBe("1\tone\n2\ttwo");
  await tool("Edit", { file_path: "soft", old_string: "one\ntwo", new_string: "一\n二" });
  expect(bytes("hard").toString()).toBe("\ufeff一\r\n二\r\n");
  await tool("Write", { file_path: "说明.txt", content: "x\n" });
  expect(bytes("hard").toString()).toBe("\ufeffx\r\n");
  expect(lstatSync(join(folder, "soft")).isSymbolicLink()).toBe(true);
  expect(lstatSync(join(folder, "hard")).mode & 0o777).toBe(0o751);
});

test.each(["gbk", "utf-16le"])(
  "a %s file names its cause, then is read and edited in its encoding",
  async (encoding) => {
    const text = `${encoding === "gbk" ? "" : "\ufeff"}// 中文注释\r\nint a;\r\n`;
    const { tool, bytes } = await project({ files: { "a.c": encode(text, encoding) } });
    const edit = { file_path: "a.c", old_string: "int a", new_string: "int 变量" };
    expect(await tool("Edit", edit)).toMatch(/not UTF-8.*encoding/);
    expect(await tool("Read", { file_path: "a.c", encoding })).toContain("1\t// 中文注释\n");
    await tool("Edit", edit);
    expect(bytes("a.c")).toEqual(encode(text.replace("int a", "int 变量"), encoding));
    expect(await tool("Grep", { pattern: "变量;$", encoding })).toBe("a.c");
  },
);

test("a character that the encoding lacks changes nothing", async () => {
  const { tool, bytes } = await project({ files: { a: encode("café", "latin1") } });
  expect(await tool("Edit", { file_path: "a", old_string: "caf", new_string: "中", encoding: "latin1" })).toContain(
    'no character "中"',
  );
  expect(bytes("a")).toEqual(encode("café", "latin1"));
});

test("a file that changed since an earlier run read it is refused", async () => {
  const { api, run, folder, read } = await testProject({ files: { a: "one\n" } });
  api.reply(call("Read", { file_path: "a" }), "Read.");
  await run(["-p", "read"]);
  writeFiles(folder, { a: "one\nmine\n" });
  api.reply(call("Edit", { file_path: "a", old_string: "one", new_string: "two" }), "Done.");
  await run(["-c", "-p", "edit"]);
  expect(api.last.text).toContain("has changed since it was read");
  expect(read("a")).toBe("one\nmine\n");
});

test.each([
  ["code", /has changed since it was read/],
  ["conversation", /has changed since it was read/],
  ["both", /Edited a/],
])("after a rewind of %s, an edit needs what the model remembers to be what is there", async (part, expected) => {
  const { api, run, json } = await testProject({ files: { a: "one\nkeep\n" } });
  const edit = (old_string: string) => call("Edit", { file_path: "a", old_string, new_string: "new" });
  api.reply(call("Read", { file_path: "a" }), "Read.", edit("one"), "Done.", edit("keep"), "Done.");
  await run(["-p", "read"]);
  await run(["-c", "-p", "edit"]);
  await run(["rewind", (await json(["checkpoints", "--json"]))[1].id, ...(part === "both" ? [] : [`--${part}`])]);
  await run(["-c", "-p", "again"]);
  expect(JSON.stringify(api.last.body.messages.at(-1))).toMatch(expected);
});

test("a write that does not fit leaves the old file whole, and no part of a new one", async () => {
  const old = "a".repeat(2000);
  const { api, env, folder, read } = await testProject({ files: { old } });
  api.reply(
    call("Edit", { file_path: "old", old_string: "a", new_string: "b".repeat(1000), replace_all: true }),
    call("Write", { file_path: "new", content: "c".repeat(200_000), encoding: "utf-32le" }),
    "Done.",
  );
  const limited = ["-c", 'ulimit -f 700; exec "$@" </dev/null', "bash", process.execPath, EXECUTABLE, "-p", "write"];
  await promisify(execFile)("bash", limited, { cwd: folder, env });
  expect(api.last.text.match(/EFBIG/g)).toHaveLength(2);
  expect([read("old"), readdirSync(folder)]).toEqual([old, ["old"]]);
});

test("what was read carries into a branch's folder, where the parent's paths lead too", async () => {
  const { api, runner, folder, bytes } = await project({ files: { a: "one\n" } });
  api.reply(call("Read", { file_path: "a" }), "Read.");
  await runner.prompt("read");
  const branch = await runner.fork({ ownFolder: true });
  await branch.runTool("Write", { file_path: join(folder, "a"), content: "two\n" });
  expect([bytes("a").toString(), readFileSync(join(branch.workspace, "a"), "utf8")]).toEqual(["one\n", "two\n"]);
});

test("unread, special, binary and huge files are refused with the cause", async () => {
  const { tool, folder } = await project({ files: { a: "mine", huge: "", binary: "a\0b", "wide.png": png(8001) } });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  truncateSync(join(folder, "huge"), 2 ** 30);
  expect(await tool("Write", { file_path: "a", content: "" })).toContain("has not been read");
  const causes = {
    pipe: "not a regular file",
    huge: "stop at 50 MB",
    binary: "binary",
    ".": "folder",
    "wide.png": "8001×1",
    none: "does not exist",
  };
  for (const [file_path, cause] of Object.entries(causes)) expect(await tool("Read", { file_path })).toContain(cause);
});

test("Read pages through long files and cuts long lines", async () => {
  const { tool } = await project({ files: { a: `${"x\n".repeat(2500)}${"y".repeat(1e6)}` } });
  expect(await tool("Read", { file_path: "a" })).toMatch(/2000\tx\n\(Lines 1-2000 of 2501/);
  expect(await tool("Read", { file_path: "a", offset: 2501 })).toMatch(/^2501\ty{2000}… \[998000 more/);
});

test("a typed prompt brings the files and images that it names, but for denied ones", async () => {
  const files = { "a.txt": "first\nsecond\n", "b.txt": "bee", "my shot.png": png(1), ".env": "hidden" };
  const { api, run } = await testProject({ files, settings: { permissions: { deny: ["Read(.env)"] } } });
  api.reply("Seen.");
  const { stderr } = await run(["-p", "看@b.txt的内容，@a.txt#L2, @.env me@a.txt and my\\ shot.png"]);
  expect(api.last.text).toMatch(/1\tbee.*2\tsecond/s);
  expect(api.last.text).not.toMatch(/first\n|hidden/);
  expect(JSON.stringify(api.last.body)).toContain(png(1).toString("base64"));
  expect(stderr).toContain(".env was not attached");
});

test("Glob and Grep skip ignored files and those that Read rules deny", async () => {
  const files = {
    ".gitignore": "dep/\n",
    "dep/x.js": "hit",
    "src/中 文.ts": "a\r\nhit\r\n",
    ".hidden/b.ts": "hit hit",
    "secrets/c.ts": "hit",
  };
  const { tool } = await project({ files, settings: { permissions: { deny: ["Read(secrets/**)"] } } });
  expect(
    String(await tool("Glob", { pattern: "*.{ts,js}" }))
      .split("\n")
      .sort(),
  ).toEqual([".hidden/b.ts", "src/中 文.ts"]);
  expect(await tool("Glob", { pattern: "dep/*.js" })).toContain("dep/x.js");
  expect(await tool("Grep", { pattern: "hit", output_mode: "count" })).toBe(".hidden/b.ts:1\nsrc/中 文.ts:1");
  expect(await tool("Grep", { pattern: "t$", path: "src", output_mode: "content", "-B": 1 })).toBe(
    "src/中 文.ts:1-a\nsrc/中 文.ts:2:hit",
  );
  expect(await tool("Grep", { pattern: "hit", output_mode: "content", head_limit: 1 })).toContain("offset 1");
  expect(await tool("Grep", { pattern: "hit", glob: "c.ts" })).toBe("No matches.");
  expect(await tool("Grep", { pattern: "(" })).toContain("unclosed group");
  expect(await tool("Glob", { pattern: "../*" })).toContain("Permission denied");
});

test.each([
  ["**/*", "src/a.js src/b.ts top.md"],
  ["src/**", "src/a.js src/b.ts"],
  ["src/**,*.md !*.ts", "src/a.js top.md"],
  ["*.js,*.md", "src/a.js top.md"],
  ["*.{js,ts} *.md", "src/a.js src/b.ts top.md"],
  ["./src/*.js", "src/a.js"],
])("Grep with the glob %s searches %s, and no ignored folder", async (glob, found) => {
  const hits = ["src/a.js", "src/b.ts", "src/dep/c.js", "top.md"].map((name) => [name, "hit"]);
  const { tool } = await project({ files: { ".gitignore": "dep/\n", ...Object.fromEntries(hits) } });
  expect(
    String(await tool("Grep", { pattern: "hit", glob }))
      .split("\n")
      .sort()
      .join(" "),
  ).toBe(found);
});

test("Grep searches a named file that holds NUL bytes, and says when an encoding may hide matches", async () => {
  const { tool } = await project({ files: { log: "\0\nhit\n", old: encode("中文", "gbk") } });
  expect(await tool("Grep", { pattern: "hit", path: "log", output_mode: "content" })).toBe("log:2:hit");
  expect(await tool("Grep", { pattern: "中文" })).toContain("pass an encoding");
});

test("Edit and Write work on a file of millions of lines, and Edit refuses too many replacements", async () => {
  const files = { a: `${"line\r\n".repeat(3e6)}last\r\n` };
  const { api, run, read } = await testProject({ files, env: MEMORY_CAP });
  const edit = (old_string: string, replace_all = false) =>
    call("Edit", { file_path: "a", old_string, new_string: "new", replace_all });
  api.reply(call("Read", { file_path: "a", limit: 1 }), edit("line\nlast"), edit("absent"), edit("line", true));
  api.reply(call("Write", { file_path: "a", content: "short\n" }), "Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stderr: "" });
  expect(api.last.text).toMatch(/of 3000001.*1 replacement.*too long to search.*over 100,000 places.*Replaced a/s);
  expect(read("a")).toBe("short\r\n");
});

test("a diff is shown however long the file, unless the change itself is too large", async () => {
  const text = "line\n".repeat(400_000);
  expect(await textPatch("a", text, `${text}more\n`)).toContain("+more");
  expect(await textPatch("a", text, "short\n")).toBe("--- a/a\n+++ b/a\nThe change is too large to show.\n");
});

test("a command that rewrites millions of short lines gives a diff that only names the file", async () => {
  const { run, json } = await testProject({ files: { a: "a\n".repeat(1.9e6) }, env: MEMORY_CAP });
  await run(["-p", "!sed -i s/a/b/ a"]);
  const [{ id }] = await json(["checkpoints", "--json"]);
  expect(await run(["diff", id])).toMatchObject({ status: 0, stdout: expect.stringContaining("a/a and b/a differ") });
});

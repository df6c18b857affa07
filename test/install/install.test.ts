import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packageRoot } from "../../src/core/install.ts";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { inProject, launch } from "../support/terminal.ts";

const MAX_INSTALLED_MB = 40;

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd })).stdout.trim();
}

const npm = (cwd: string, ...args: string[]) => run(cwd, "npm", "--prefer-offline", "--silent", ...args);

/** A repository of this working tree, as a stranger would clone it: nothing installed and nothing built. */
async function freshClone() {
  const clone = tempFolder();
  const files = await run(packageRoot, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((file) => file && existsSync(join(packageRoot, file)))) {
    cpSync(join(packageRoot, file), join(clone, file), { recursive: true, verbatimSymlinks: true });
  }
  const identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
  await run(clone, "sh", "-c", `git init -q && git add -A && git ${identity} commit -qm release`);
  return clone;
}

/** Installs globally into a scratch prefix, removes the clone that it came from, and gives the command's path. */
async function installGlobally(source: string, clone: string) {
  const prefix = tempFolder();
  await run(prefix, "npm", "install", "--global", "--prefer-offline", `--prefix=${prefix}`, source);
  rmSync(clone, { recursive: true });
  expect(Number.parseInt(await run(prefix, "du", "-sk", "."), 10) / 1024).toBeLessThan(MAX_INSTALLED_MB);
  const licences = readFileSync(join(prefix, "lib/node_modules/timeloom/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  expect(licences).toMatch(/^neo-blessed .*\n\nCopyright/m);
  const executable = join(prefix, "bin/timeloom");
  expect(execFileSync(executable, ["--version"], { encoding: "utf8" }).trim()).toBe(manifest.version);
  return executable;
}

/** Edits, damages and rewinds from a script, and then again on the screen. */
async function doTheMainJob(executable: string) {
  const plugin =
    'import { definePlugin } from "timeloom/plugin";\nexport default definePlugin({ name: "mine", setup(): void {} });';
  const files = { "src/app.txt": "hello\n", "说明.md": "# 说明\n" };
  const project = await testProject({ executable, files });
  const { api, folder, json, read } = project;
  const prompt = (...args: string[]) => json([...args, "--output-format", "json"]);

  api.reply(
    call("Grep", { pattern: "hello" }),
    call("Read", { file_path: "src/app.txt" }),
    call("Edit", { file_path: "src/app.txt", old_string: "hello", new_string: "你好" }),
    "Translated it.",
    call("Bash", { command: "rm -r src 说明.md" }),
    "Cleaned up.",
  );
  const { session_id: id } = await prompt("-p", "translate the greeting");
  expect(api.requests[1].results).toEqual([{ text: expect.stringContaining("app.txt"), isError: false }]);
  await prompt("-c", "-p", "clean up");
  expect(readdirSync(folder)).toEqual([]);
  await json(["rewind", "2", "--json"]);
  expect([read("src/app.txt"), read("说明.md")]).toEqual(["你好\n", "# 说明\n"]);
  const plugins = tempFolder({ "mine.ts": plugin });
  expect(await project.run(["-c", "-p", "go on", "--plugin-dir", plugins])).toEqual({
    status: 0,
    stdout: "Done.\n",
    stderr: "",
  });
  expect(api.last.text).toContain("Translated it.");
  expect(api.last.text).not.toContain("Cleaned up.");

  api.reply(call("Bash", { command: "mv src broken" }), "Moved it.", "Still here.");
  const ui = await launch({ ...inProject(project), program: executable, args: ["--resume", id] });
  ui.submit("move the folder");
  await ui.waitFor(/Moved it\..*Esc Esc rewind/is);
  ui.press("escape", "escape");
  for (const screen of [/broken\/app\.txt/, /Restore code and conversation/, /create +src\/app\.txt/]) {
    await ui.waitFor(screen);
    ui.press("enter");
  }
  await ui.waitUntilGone("Moved it.");
  await ui.waitFor("❯ move the folder");
  expect(readdirSync(folder)).toEqual(["src", "说明.md"]);
  ui.submit(" no further");
  await ui.waitFor(/Still here\..*Esc Esc rewind/is);
  expect(api.last.text).not.toContain("Moved it.");
  expect(await ui.quit()).toBe(0);
}

test("a fresh clone starts, follows its lockfile after a pull, and packs a product that does the main job", async () => {
  const clone = await freshClone();
  expect(await npm(clone, "start", "--", "--version")).toBe(manifest.version);
  // What a pull that adds a dependency leaves behind.
  await npm(clone, "uninstall", "--no-save", "--ignore-scripts", "commander");
  expect(existsSync(join(clone, "node_modules/commander"))).toBe(false);
  expect(await npm(clone, "start", "--", "--version")).toBe(manifest.version);
  expect(await run(clone, "git", "status", "--short")).toBe("");

  const tarball = await npm(clone, "pack");
  await doTheMainJob(await installGlobally(join(clone, tarball), clone));
});

test("a global install from a git URL does the main job", async () => {
  const clone = await freshClone();
  await doTheMainJob(await installGlobally(`git+file://${clone}`, clone));
});

test("the lockfile names no download address", () => {
  expect(readFileSync(join(packageRoot, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});

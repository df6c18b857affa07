import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked, type Token } from "marked";
import { expect, onTestFinished, test } from "vitest";
import { SUBCOMMANDS } from "../../src/cli/subcommands.ts";
import { packageRoot } from "../../src/core/install.ts";
import { testPlugin } from "../../src/plugin-test.ts";
import { loadTheme } from "../../src/ui/theme/theme.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";
import { settingsFixture } from "../support/settings.ts";

const inFolder = (folder: string, ending: string) =>
  readdirSync(join(packageRoot, folder)).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
const read = (path: string) => readFileSync(join(packageRoot, path), "utf8");

function tokensOf(page: string) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void tokens.push(token));
  return tokens;
}

const PAGES = ["README.md", "README.zh.md", ...inFolder("docs", ".md")];
const blocks = (language: RegExp) =>
  PAGES.flatMap((page) =>
    tokensOf(page).flatMap((token): { page: string; text: string }[] =>
      token.type === "code" && language.test(token.lang) ? [{ page, text: token.text }] : [],
    ),
  );

test.each(blocks(/^jsonc?$/))("JSON in $page is valid settings, or a valid theme", ({ text }) => {
  const { home, open } = settingsFixture({ "home/themes/mine.json": text });
  if (text.includes('"styles"')) expect(loadTheme("mine", home)).not.toEqual(loadTheme("dark", home));
  else
    expect(
      open({ settings: text })
        .origins([])
        .map(({ source }) => source),
    ).toContain("--settings");
});

test.each([
  ...blocks(/^[jt]s$/).filter(({ text }) => text.includes("export default")),
  ...inFolder("examples", ".ts").map((page) => ({ page, text: read(page) })),
])("a plugin in $page loads", async ({ text }) => {
  const kit = await testPlugin(join(tempFolder({ "example.ts": text }), "example.ts"));
  onTestFinished(kit.close);
  expect(await kit.scope.prompt("hello")).toMatchObject({ text: "Done." });
  expect(kit.notices).toEqual([]);
});

test.each(PAGES)("every link in %s leads to a file and heading", (page) => {
  const links = tokensOf(page).flatMap((token): string[] =>
    /^(link|image)$/.test(token.type) && "href" in token ? [token.href] : [],
  );
  const broken = links.filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(packageRoot, target))) return true;
    const anchorOf = (title: string) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
    return anchor && !tokensOf(target).some((token) => token.type === "heading" && anchorOf(token.text) === anchor);
  });
  expect(broken).toEqual([]);
});

test("the command line page names every subcommand and flag", async () => {
  const { stdout } = await (await testProject()).run(["--help"]);
  const flags = stdout.match(/--(?!help|version|print)[\w-]+/g) ?? [];
  expect(flags).toContain("--resume");
  const page = read("docs/command-line.md");
  const names = [...flags, ...[...SUBCOMMANDS.keys()].map((name) => `\`${name}`)];
  expect(names.filter((name) => !page.includes(name))).toEqual([]);
});

test("/memory, /skills and /hooks list what was found in Claude Code's files", async () => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "lint", args: ["--all"] }] }] };
  const { run, folder } = await testProject({
    files: {
      "CLAUDE.md": "See @more.md",
      "more.md": "More.",
      ".claude/commands/ship.md": "Ship.",
      ".claude/settings.json": JSON.stringify({ hooks }),
    },
  });
  const said = async (command: string) => (await run(["-p", command])).stdout;
  expect(await said("/memory")).toBe(`${folder}/CLAUDE.md\n${folder}/more.md\n`);
  expect(await said("/skills")).toMatch(/^ship .*ship\.md/);
  expect(await said("/hooks")).toContain("wait for /trust");
  await run(["config", "trust"]);
  expect(await said("/hooks")).toBe("Stop  lint --all\n");
});

test("/add-dir opens a folder to the tools", async () => {
  const other = tempFolder({ "a.txt": "outside" });
  const { runner } = await testRuntime();
  const readOutside = async () => (await runner.runTool("Read", { file_path: join(other, "a.txt") })).content;
  expect(await readOutside()).toContain("Permission denied");
  await expect(runner.command("add-dir", join(other, "a.txt"))).rejects.toThrow("not a folder");
  await runner.command("add-dir", other);
  expect(await readOutside()).toBe("1\toutside");
});

test.each(["别的 目录", '"别的 目录"', "别的\\ 目录"])("/add-dir takes a folder written as %s", async (written) => {
  const { runner, runtime, folder } = await testRuntime({ files: { "别的 目录/a.txt": "" } });
  await runner.command("add-dir", written);
  expect(runtime.settings.current.permissions.additionalDirectories).toEqual([join(folder, "别的 目录")]);
});

import { execFileSync } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { inProject, launch } from "../support/terminal.ts";

const MB = 2 ** 20;

async function open(env?: NodeJS.ProcessEnv) {
  const project = await testProject({ env: { ...MEMORY_CAP, ...env } });
  return { api: project.api, ui: await launch({ ...inProject(project), columns: 200 }) };
}

test("a paste is refused before it ends once it is too large, and the draft stays", async () => {
  const { ui } = await open();
  ui.type(`keep\x1b[200~${"a".repeat(11 * MB)}`);
  await ui.waitFor("the input holds at most 10 MB");
  ui.type("more\r\x1b[201~ this");
  await ui.waitFor("❯ keep this");
});

test("a paste within the limit is taken, but is not unfolded or joined by another", async () => {
  const { ui } = await open();
  ui.paste("\n".repeat(9 * MB));
  await ui.waitFor(`[Pasted ${9 * MB} lines]`);
  ui.press("alt+e");
  await ui.waitFor("cannot be unfolded");
  ui.paste("a".repeat(2 * MB));
  await ui.waitFor("the input holds at most 10 MB");
  expect(ui.text).not.toContain("characters]");
});

test("typed keys stop at the limit too, which counts bytes", async () => {
  const { ui } = await open();
  ui.paste("a".repeat(10 * MB - 4));
  ui.type("长zy");
  await ui.waitFor("the input holds at most 10 MB");
  expect(ui.text).toMatch(/characters\]长z(?!y)/);
});

test("text that a command puts in the input is refused if it is too large, and the command goes on", async () => {
  const plugin = `export default { name: "fill", setup: (app) => app.addCommand({ id: "fill", title: "Fill",
    run(_, { ui }) { ui.draft = "keep"; ui.draft = "a".repeat(${11 * MB}); return "went on"; } }) }`;
  const project = await testProject({ env: MEMORY_CAP });
  writeFiles(project.home, { "plugins/fill.ts": plugin });
  const ui = await launch({ ...inProject(project), columns: 200 });
  ui.submit("/fill");
  await ui.waitFor("went on");
  expect(ui.text).toContain("the input holds at most 10 MB");
  expect(ui.text).toContain("❯ keep");
});

test("too large a file from the editor is kept on disk, and the draft stays", async () => {
  const { ui } = await open({ EDITOR: `head -c ${200 * MB} /dev/zero >`, TMPDIR: tempFolder() });
  ui.type("keep");
  ui.press("ctrl+g");
  await ui.waitFor("The edited text is over 10 MB");
  expect(ui.text).toContain("❯ keep");
  expect(statSync(/kept in (\S+)/.exec(ui.text)?.[1] ?? "").size).toBe(200 * MB);
});

test("undo steps and the kill ring keep neither every large text, nor the whole draft for each word", () => {
  const script = `import { TextBuffer } from "${new URL("../../src/ui/widgets/editor/buffer.ts", import.meta.url)}";
    const buffer = new TextBuffer();
    for (let round = 0; round < 30; round++) {
      buffer.killTo(0);
      buffer.type("a".repeat(9e6));
    }
    for (let round = 0; round < 30; round++) {
      buffer.type(" a-word-that-is-long");
      buffer.killTo(9e6);
    }
    buffer.undo();
    console.log(buffer.draft.text.slice(9e6));`;
  const printed = execFileSync(process.execPath, ["-e", script], { env: MEMORY_CAP, encoding: "utf8" });
  expect(printed).toBe(" a-word-that-is-long\n");
});

test("the @ search lists a large folder again without running out of memory, and stops at 500,000 files", () => {
  // A stand-in for ripgrep, which prints names without end.
  const folder = tempFolder({
    rg: "#!/bin/sh\nseq -f 'Packages/Components/Feature/UserWidget%07.0f.tsx' 1e9 | tr '\\n' '\\0'",
  });
  chmodSync(join(folder, "rg"), 0o755);
  const script = `import { registerHooks } from "node:module";
    const url = 'data:text/javascript,export const rgPath = "${folder}/rg"';
    registerHooks({ resolve: (name, context, next) => name === "@vscode/ripgrep" ? { url, shortCircuit: true } : next(name, context) });
    const { FileIndex } = await import("${new URL("../../src/ui/views/chat/input/file-index.ts", import.meta.url)}");
    const index = FileIndex.of("${folder}");
    for (const now of [0, 1e6]) {
      performance.now = () => now;
      console.log(await index.refresh(process.env));
    }
    console.log(index.search("widget0499999")[0].path, index.search("widget0599999").length);`;
  const env = { ...MEMORY_CAP, PATH: process.env.PATH };
  expect(execFileSync(process.execPath, ["-e", script], { env, encoding: "utf8" })).toBe(
    "true\ntrue\nPackages/Components/Feature/UserWidget0499999.tsx 0\n",
  );
});

test("a reply with emphasis nested thousands deep is still shown", async () => {
  const { api, ui } = await open();
  api.reply(`${"*".repeat(3900)}deep${"*".repeat(3900)}\n\nThe end.`);
  ui.submit("go");
  await ui.waitFor("The end.");
});

test("laying out a long reply as it streams does not keep the text of each frame", () => {
  // In a process of its own, since on the screen this many frames take minutes.
  const script = `import { MarkdownLayout } from "${new URL("../../src/ui/widgets/markdown/markdown.ts", import.meta.url)}";
    const layout = new MarkdownLayout();
    let text = "";
    for (let frame = 0; frame < 2000; frame++) layout.rows((text += "word ".repeat(50) + frame + "\\n\\n"), 100);`;
  expect(() => execFileSync(process.execPath, ["-e", script], { env: MEMORY_CAP })).not.toThrow();
});

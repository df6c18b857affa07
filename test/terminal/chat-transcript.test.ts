import { expect, test } from "vitest";
import { call, failure, hold } from "../support/api-server.ts";
import { type ProjectOptions, testProject } from "../support/cli.ts";
import { inProject, launch, type TerminalSession } from "../support/terminal.ts";

async function open(options?: ProjectOptions) {
  const project = await testProject(options);
  return { ...project, ui: await launch({ ...inProject(project), columns: 80, rows: 24 }) };
}

const paragraphs = (name: string, count: number) => Array.from({ length: count }, (_, n) => `${name}-${n}.\n\n`);

/** The text of the next request that the terminal gets to set its clipboard. */
async function copiedBy(ui: TerminalSession, act: () => void) {
  const from = ui.output.length;
  const request = () => /\]52;c;([\w+/=]+)/.exec(ui.output.slice(from))?.[1];
  act();
  await ui.waitFor(() => request() !== undefined);
  return Buffer.from(request() ?? "", "base64").toString();
}

test("calls and thinking are folded to a line, and open by click, by key and all at once", async () => {
  const { api, ui } = await open({ files: { "a.txt": "one\ntwo\n" } });
  api.reply(
    { ...call("Read", { file_path: "a.txt" }), thinking: `${"Let me see. ".repeat(8)}\nDeep down.` },
    call("Edit", { file_path: "a.txt", old_string: "two", new_string: "二\nthree" }),
    "Finished.",
  );
  ui.submit("edit it");
  await ui.waitFor("Finished.");
  expect(ui.text).toContain("▸ Edit a.txt +2 -1 ✓");
  expect(ui.text).not.toMatch(/three|Deep down/);
  ui.click(ui.find("Edit a.txt"));
  await ui.waitFor("3 + three");
  ui.press("shift+up", "up", "enter", "escape");
  await ui.waitUntilGone("3 + three");
  ui.press("ctrl+o", "home");
  await ui.waitFor("Deep down.");
});

test("the view holds its place while text arrives and across a resize, until End", async () => {
  const { api, ui } = await open();
  const first = hold({ ...call("Glob", { pattern: "*" }), text: paragraphs("early", 40) });
  api.reply(first, { text: paragraphs("late", 40) });
  ui.submit("go");
  await ui.waitFor("early-39.");
  ui.press("pageup");
  await ui.waitFor("more below");
  const reading = ui.lines.slice(1, 15);
  first.release();
  await ui.waitFor("✓ done");
  expect(ui.lines.slice(1, 15)).toEqual(reading);
  ui.resize(70, 24);
  await ui.waitFor(() => ui.lines[0]?.length === 70 && ui.lines[0].endsWith("╮"));
  expect(ui.text).toContain(/early-\d+/.exec(reading.join())?.[0]);
  ui.press("end");
  await ui.waitFor("late-39.");
});

test("a search opens the output that holds the text", async () => {
  const { api, ui } = await open();
  api.reply(call("Bash", { command: "seq 500 600" }), { text: paragraphs("filler", 30) });
  ui.submit("count");
  await ui.waitFor("filler-29.");
  ui.submit("/find 555");
  await ui.waitFor(/│ 555[\s\S]*message 1\/1/);
  ui.type("x");
  await ui.waitFor("no match");
});

test("copying gives the source, and a selection loses its margins and wrapping", async () => {
  const { api, ui } = await open();
  const sentence = `Start ${"很长的句子 and words ".repeat(6)}stop`;
  const code = "if (a) {\n\tb();\n}";
  const reply = `${sentence}\n\n\`\`\`js\n${code}\n\`\`\`\n\n**Over**`;
  api.reply(reply);
  ui.submit("show");
  await ui.waitFor((text) => text.includes("✓ done") && text.includes("│ if (a)"));
  const end = ui.find("b();");
  expect(await copiedBy(ui, () => ui.drag(ui.find("Start"), { ...end, x: end.x + 3 }))).toBe(
    `${sentence}\n\nif (a) {\n    b();`,
  );
  expect(await copiedBy(ui, () => ui.press("shift+up", "c"))).toBe(code);
  expect(await copiedBy(ui, () => ui.press("y"))).toBe(reply);
});

test("escapes and tags stay text, and a 50 MB output leaves the input working", async () => {
  const { api, ui } = await open();
  api.reply("{red-fg}tag{/} \x1b]0;owned\x07 \x1b[2J end");
  ui.submit("say it");
  await ui.waitFor("{red-fg}tag{/} ␛]0;owned␇ ␛[2J end");
  expect(ui.output).not.toContain("\x1b]0;owned");
  ui.submit("!head -c 50000000 /dev/zero | tr '\\0' x; echo; echo the-$((1+1))-end");
  ui.type("still typing");
  await ui.waitFor((text) => text.includes("the-2-end") && text.includes("❯ still typing"));
});

test("a retry counts down, and Esc keeps what a reply had said", async () => {
  const { api, ui } = await open();
  api.reply(failure(529, "Overloaded", { "retry-after-ms": "30000" }), hold("Half of it"));
  ui.submit("one");
  await ui.waitFor(/Overloaded[\s\S]*Retrying in \d+s/);
  ui.press("escape");
  await ui.waitFor((text) => text.includes("Interrupted") && !text.includes("Retrying"));
  ui.submit("two");
  await ui.waitFor("Half of it");
  ui.press("escape");
  await ui.waitFor(/Half of it[\s\S]*Interrupted/);
});

test("a compaction opens to its summary, and the turns before it stay", async () => {
  const { api, ui } = await open();
  api.reply(`${"Long answer. ".repeat(300)}\n\nEarlier turn.`, "<summary>The gist of it.</summary>");
  ui.submit("one");
  await ui.waitFor("Earlier turn.");
  ui.submit("/compact");
  await ui.waitFor("▸ Compacted");
  expect(ui.text).toContain("Earlier turn.");
  ui.click(ui.find("▸ Compacted"));
  ui.press("end");
  await ui.waitFor("The gist of it.");
});

test("the middle of an output that the model got only the ends of can be read with /output", async () => {
  const project = await testProject();
  project.api.reply(call("Bash", { command: "seq 1 20000" }), "Counted.");
  const ui = await launch(inProject(project));
  ui.submit("count");
  await ui.waitFor(/seq 1 20000 ✓ cut, see \/output[\s\S]*Counted\./);
  expect(project.api.last.results[0]?.text).not.toContain("\n10000\n");
  ui.submit("/output");
  await ui.waitFor(/1-\d+\/20000/);
  ui.submit("/1234");
  await ui.waitFor(/ 1234 [\s\S]*Find › 1234/);
  ui.press("n");
  await ui.waitFor(" 11234 ");
  ui.press("N", "N");
  await ui.waitFor(" 12349 ");
  ui.press("q");
  ui.submit("!seq 1 30000");
  await ui.waitFor("│ cut, see /output");
  ui.press("shift+up", "o");
  await ui.waitFor(/1-\d+\/30000/);
});

test("a tool's error is Chinese on a Chinese screen, and English for the model", async () => {
  const { api, ui } = await open({ settings: { language: "zh" } });
  api.reply(call("Read", { file_path: "." }), "Finished.");
  ui.submit("read it");
  await ui.waitFor("Finished.");
  expect(ui.text).toContain("是文件夹");
  const sent = JSON.stringify(api.requests.at(-1));
  expect(sent).toContain("is a folder");
  expect(sent).not.toContain("是文件夹");
});

test("the end of a reply that is many screens long can be selected, and its start reached", async () => {
  const { api, ui } = await open();
  api.reply(paragraphs("**part**", 200).join(""));
  ui.submit("go");
  await ui.waitFor((text) => text.includes("✓ done") && text.includes(" part-199."));
  const end = ui.find("part-198.");
  const copied = await copiedBy(ui, () => ui.drag(ui.find("part-197."), { ...end, x: end.x + 8 }));
  expect(copied).toBe("part-197.\n\npart-198.");
  ui.press("ctrl+home");
  await ui.waitFor("● part-0.");
});

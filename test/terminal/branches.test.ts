import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ApiRequest, call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";
import { testApi } from "../support/test-api.ts";

const edit = (from: string, to: string) =>
  call("Bash", { command: `sed -i.bak s/${from}/${to}/ poem.txt && rm poem.txt.bak` });
const cat = call("Bash", { command: "cat poem.txt" });

async function start(columns = 120, rows = 30) {
  const project = await testProject({ files: { "poem.txt": "first\nsecond\nthird\nfourth\nlast\n" } });
  return { project, api: project.api, ui: await launch({ ...inProject(project), columns, rows }) };
}

test("two branches edit one file at the same time, neither sees the other, one is merged and the merge is undone", async () => {
  const { project, api, ui } = await start();
  const [left, right] = [hold(cat), hold(cat)];
  const saw = (who: string) => (request: ApiRequest) =>
    `${who} saw ${request.results[0]?.text.trim().split("\n").join(",")}`;
  api.when("go left", edit("first", "LEFT"), left, saw("L"));
  api.when("go right", edit("last", "右边"), right, saw("R"));

  ui.submit("/branch alt --split");
  await ui.waitFor("Original:");
  ui.submit("go right");
  ui.press("prefix", "left");
  ui.submit("go left");
  // Both have edited, and both turns are still running, before either looks.
  await Promise.all(
    ["go left", "go right"].map((text) => api.request((r) => r.prompt.includes(text) && r.results.length > 0)),
  );
  left.release();
  right.release();
  await ui.waitFor("L saw LEFT,second,third,fourth,last");
  await ui.waitFor("R saw first,second,third,fourth,右边");

  ui.submit("/compare alt");
  await ui.waitFor(/LEFT.*│.*first/);
  ui.press("m");
  await ui.waitFor("1 of 1 ticked");
  expect(project.read("poem.txt")).toBe("LEFT\nsecond\nthird\nfourth\nlast\n");
  ui.press("enter");
  await ui.waitFor("Merged “alt”");
  expect(project.read("poem.txt")).toBe("LEFT\nsecond\nthird\nfourth\n右边\n");

  ui.submit("/undo");
  await ui.waitFor("1 of 1 ticked");
  ui.press("enter");
  await ui.waitFor("Undid");
  expect(project.read("poem.txt")).toBe("LEFT\nsecond\nthird\nfourth\nlast\n");
  const sessions: { name: string; workspace: string }[] = await project.json(["sessions", "--json"]);
  const folder = sessions.find(({ name }) => name === "alt")?.workspace ?? "";
  expect(readFileSync(join(folder, "poem.txt"), "utf8")).toBe("first\nsecond\nthird\nfourth\n右边\n");
});

test("the agent can be asked to resolve a merge's conflict", async () => {
  const { project, api, ui } = await start();
  api.when("go right", edit("first", "RIGHT"), "Right done.").when("go left", edit("first", "LEFT"), "Left done.");
  ui.submit("/branch alt --split");
  await ui.waitFor("Original:");
  ui.submit("go right");
  await ui.waitFor("Right done.");
  ui.press("prefix", "left");
  ui.submit("go left");
  await ui.waitFor("Left done.");
  ui.submit("/merge alt");
  await ui.waitFor("1 of 1 ticked");
  ui.press("enter");
  await ui.waitFor("4 Have the agent resolve it");
  ui.press("4");
  const { text } = await api.request((request) => request.prompt.includes("conflict markers"));
  expect(text).toContain('merged the files of the branch "alt"');
  expect(project.read("poem.txt")).toMatch(/<{7}.*\nLEFT\n[\s\S]*RIGHT\n>{7}/);
});

test("going back through the tree to a branch whose shared folder has changed offers the three choices", async () => {
  const { project, api, ui } = await start(80, 24);
  api.reply(edit("first", "MAIN"), "Main done.", edit("MAIN", "SIBLING"), "Sibling done.");
  ui.submit("the main line");
  await ui.waitFor("Main done.");
  ui.submit("/branch sibling");
  await ui.waitFor("Original:");
  ui.submit("change it");
  await ui.waitFor("Sibling done.");
  ui.press("prefix", "s");
  await ui.waitFor(/▎ +└ ✓ sibling +\+1 -1 \$/);
  ui.press("up", "enter");
  await ui.waitFor(/Bring this branch's files back[\s\S]*Open it in its own folder[\s\S]*Keep the files as they are/);
  ui.press("1");
  await ui.waitFor("1 of 1 ticked");
  ui.press("enter");
  await ui.waitFor("Brought this branch's files back");
  expect(project.read("poem.txt")).toMatch(/^MAIN\n/);
});

test("a race shows its attempts in panes under a scoreboard, and one key merges the winner", async () => {
  const api = await testApi({
    fallback: ({ body, results }) =>
      results.length > 0 ? `${body.model} is done` : call("Write", { file_path: "by.txt", content: body.model }),
  });
  const project = await testProject({ api });
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  ui.submit('/race 2 --models bad,good --check "grep good by.txt" sign it');
  await ui.waitFor(/race-1-bad +✗ failed.*\n.*★ race-2-good +✓ passed +\+1/);
  await ui.waitFor(/bad is done.*good is done/);
  ui.press("w");
  await ui.waitFor("Merged “race-2-good”");
  expect(project.read("by.txt")).toBe("good");
  await ui.waitUntilGone("bad is done");
});

import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SessionCatalogue } from "../../../src/core/session/catalogue.ts";
import { textBlock } from "../../../src/core/session/content.ts";
import { openProject, sessionsDir } from "../../../src/core/session/project.ts";
import { Session } from "../../../src/core/session/session.ts";
import { tempFolder } from "../../support/folders.ts";

function setUp() {
  const home = tempFolder();
  const project = openProject(home, tempFolder());
  const start = (text: string) => {
    const session = Session.create(sessionsDir(project), { kind: "interactive", workspace: project.root });
    session.add({ kind: "prompt", title: text, body: { text, content: [textBlock(text)] } });
    onTestFinished(() => session.close());
    return session;
  };
  return { start, launch: () => new SessionCatalogue(home, project), index: join(project.dataDir, "index.jsonl") };
}

const names = (catalogue: SessionCatalogue) =>
  catalogue
    .list(false)
    .map(({ name }) => name)
    .sort();

test("a list that has settled still sees what other writers do", async () => {
  const { start, launch } = setUp();
  const [open, closed] = [start("one"), start("two")];
  closed.close();
  vi.useFakeTimers({ now: Date.now() + 60_000, toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const catalogue = launch();
  expect(names(catalogue)).toEqual(["", ""]);
  open.setMeta({ name: "open" });
  expect(names(catalogue)).toEqual(["", "open"]);
  // A change within the same tick of the file system's clock would not have passed for settled.
  const tick = () => statSync(tempFolder()).ctimeMs;
  await vi.waitUntil(() => tick() > statSync(closed.folder).ctimeMs, { interval: 1 });
  const reopened = Session.open(closed.folder, closed.id);
  reopened.setMeta({ name: "closed" });
  reopened.close();
  expect(names(catalogue)).toEqual(["closed", "open"]);
});

test("the index outlives a torn line, stays small, and forgets a session whose log is gone", () => {
  const { start, launch, index } = setUp();
  const [kept, removed] = [start("kept"), start("secret")];
  launch().remember(removed);
  appendFileSync(index, '\n{"id":"to');
  for (let run = 0; run < 300; run++) launch().remember(kept);
  expect(launch().list(false)).toHaveLength(2);
  expect(readFileSync(index, "utf8").trim().split("\n")).toHaveLength(2);
  rmSync(removed.file);
  expect(launch().list(false)).toMatchObject([{ id: kept.id }]);
  expect(readFileSync(index, "utf8")).not.toContain("secret");
});

test("a search gives the text around its match, in any case and with whole characters", async () => {
  const { start, launch } = setUp();
  const { id } = start(`${"😀".repeat(30)} "Ünïcode(1)"\n后面的话`);
  start("nothing to see");
  const found = [];
  for await (const result of launch().search('"ünï')) found.push(result);
  expect(found).toEqual([{ id, excerpt: `${"😀".repeat(11)} "Ünïcode(1)" 后面的话` }]);
});

test("Chinese names come back from the index whole, and an index that was saved in another form is made anew", () => {
  const { start, launch, index } = setUp();
  const session = start("数据库 😀");
  session.setMeta({ name: "迁移 😀" });
  launch().remember(session);
  expect(names(launch())).toEqual(["迁移 😀"]);
  const written = readFileSync(index, "utf8");
  writeFileSync(index, `\n${JSON.stringify(JSON.parse(written))}`);
  expect(names(launch())).toEqual(["迁移 😀"]);
  expect(readFileSync(index, "utf8")).toMatch(/^[\n -~]+$/);
});

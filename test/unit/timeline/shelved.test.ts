import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contextOf } from "../../../src/core/session/context.ts";
import { Session } from "../../../src/core/session/session.ts";
import { Ledger } from "../../../src/core/timeline/ledger.ts";
import { newRig, type Rig } from "./rig.ts";

/** Five turns that each write a file, of which the first three are shelved. */
async function shelvedRig() {
  const rig = await newRig({ "a.txt": "0" });
  rig.session.add({ kind: "data", key: "early", body: { value: "kept" } });
  const ids: string[] = [];
  for (const turn of "12345") ids.push(await rig.turn(`turn ${turn}`, { "a.txt": turn, [`${turn}.txt`]: "new\n" }));
  await rig.timeline.flush(true);
  await rig.timeline.branchStat();
  contextOf(rig.session.live);
  rig.session.shelve(2);
  return { rig, ids };
}

const isShelved = ({ session }: Rig) => session.live.shelved > 0 && session.fileRecords.shelved > 0;
const logged = ({ session }: Rig) => Session.open(session.folder, session.id, { readOnly: true });

test("a turn, the lists and a rewind of recent code leave the early turns on the shelf", async () => {
  const { rig } = await shelvedRig();
  const { session, timeline } = rig;
  rig.ask("turn 6");
  const request = {
    toolUseId: "call",
    tool: "Write",
    title: "",
    paths: [`${rig.folder}/a.txt`],
    signal: new AbortController().signal,
  };
  await timeline.step(request, async () => rig.byHand({ "a.txt": "6" }));
  await rig.finish();
  const points = timeline.points({ prompts: 2 });
  expect(points).toMatchObject([{ number: 5 }, { number: 6, steps: [{ files: 1 }] }]);
  await rig.rewind(points[0] ?? "", { restore: "code" });

  expect(rig.read("a.txt")).toBe("4");
  expect(await timeline.branchStat()).toEqual(await timeline.of(logged(rig)).branchStat());
  expect(timeline.abandoned()).toEqual([]);
  expect(session.live.data.get("early")?.body.value).toBe("kept");
  expect(contextOf(session.live)).toEqual(contextOf(logged(rig).path()));
  expect(isShelved(rig)).toBe(true);
});

test.each<[string, (session: Session, first: string) => unknown]>([
  ["the path", (session) => session.path()],
  ["the nodes", (session) => [...session.nodes]],
  ["a node", (session, first) => session.node(first)],
  ["a place on the path", (session) => session.live.at(1)],
  ["a search of the path", (session, first) => session.live.findLastIndex(({ id }) => id === first)],
  ["the file records", (session) => session.fileRecords.slice(1, 4)],
])("reaching for %s gives what the log holds", async (_, read) => {
  const { rig, ids } = await shelvedRig();
  await rig.turn("turn 6", "echo 6 > a.txt");
  rig.session.shelve(1);
  expect(isShelved(rig)).toBe(true);
  expect(read(rig.session, ids[0] ?? "")).toEqual(read(logged(rig), ids[0] ?? ""));
  expect(isShelved(rig)).toBe(false);
});

test("a branch shelves and rewinds to its parent's turns", async () => {
  const { rig } = await shelvedRig();
  const branch = await rig.fork();
  await branch.turn("turn 6", { "a.txt": "6" });
  const second = branch.timeline.point("2");
  branch.session.shelve(1);
  await branch.rewind(second);
  expect([branch.prompts, Object.keys(branch.tree), branch.read("a.txt")]).toEqual([
    ["turn 1"],
    ["1.txt", "a.txt"],
    "1",
  ]);
});

test("the id of a shelved node is still taken", async () => {
  const { rig, ids } = await shelvedRig();
  expect([rig.session.has(ids[0] ?? ""), rig.session.has("unknown"), isShelved(rig)]).toEqual([true, false, true]);
});

test("a log that has lost a shelved line is refused, and no file changes", async () => {
  const { rig } = await shelvedRig();
  const { file } = rig.session;
  writeFileSync(file, readFileSync(file, "utf8").replace('{"type":"step"', '{"type":"oops"'));
  await expect(rig.rewind("1")).rejects.toThrow("was removed or rewritten while its session was open");
  expect(rig.read("a.txt")).toBe("5");
});

test("a ledger that has fallen behind the shelf still finds an early step", async () => {
  const rig = await newRig();
  await rig.turn("turn 1", { "a.txt": "1" });
  const ledger = new Ledger(rig.session, rig.options.store);
  const [step] = rig.session.fileRecords.all.filter((record) => record.type === "step");
  const end = ledger.endOf(step?.id ?? "");
  for (const turn of "234") await rig.turn(`turn ${turn}`, { "a.txt": turn });
  rig.session.shelve(1);
  expect(end?.changes).toHaveLength(1);
  expect(ledger.endOf(step?.id ?? "")).toEqual(end);
});

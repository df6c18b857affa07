import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Session } from "../../../src/core/session/session.ts";
import type { Point } from "../../../src/core/timeline/types.ts";
import { tempFolder } from "../../support/folders.ts";
import { lines, openStore, type Rig, rigIn } from "./rig.ts";

// The model splits a folder into the agent's share and the user's. Both edit the same "shared" files, on different
// lines. A rewind must put the agent's share back as it was, byte for byte, and leave the user's as it is.

const SEQUENCES = Number(process.env.REWIND_SEQUENCES ?? 30);
const SEED = Number(process.env.REWIND_SEED ?? 1);
const AGENT_PATHS = ["a", "a/x", "a/deep/y", "b.txt", "文 件.txt", "c/d", "c"];
const HAND_PATHS = ["notes.txt", ".env"];
const SHARED = ["shared.txt", "crlf.txt"];

type Tree = Record<string, string>;
interface Share {
  /** As `treeOf` gives it. */
  own: Tree;
  /** Its line in each shared file. */
  line: Record<string, string>;
}

const FIRST_AGENT: Share = { own: { "b.txt": "644 first\n" }, line: {} };
const FIRST_HAND: Share = { own: {}, line: {} };

function compose(agent: Share, hand: Share): Tree {
  const shared = SHARED.map((path) => {
    const text = lines({ 2: agent.line[path] ?? "agent", 10: hand.line[path] ?? "hand" });
    return [path, `644 ${path === "crlf.txt" ? text.replaceAll("\n", "\r\n") : text}`];
  });
  return { ...agent.own, ...hand.own, ...Object.fromEntries(shared) };
}

function materialize(folder: string, from: Tree, to: Tree) {
  for (const [path, entry] of Object.entries(from)) {
    if (to[path] !== entry) rmSync(join(folder, path), { recursive: true, force: true });
  }
  for (const [path, entry] of Object.entries(to).sort(([a], [b]) => a.length - b.length)) {
    const full = join(folder, path);
    if (from[path] === entry) continue;
    if (entry.startsWith("link")) symlinkSync(entry.slice(5), full);
    else if (entry.startsWith("folder")) mkdirSync(full);
    else writeFileSync(full, entry.slice(4), "latin1");
    if (!entry.startsWith("link")) chmodSync(full, Number.parseInt(/\d+/.exec(entry)?.[0] ?? "", 8));
  }
}

/** `tree` with `entry` at `path`, under folders that take the place of whatever was in the way. */
function put(tree: Tree, path: string, entry: string | undefined): Tree {
  const next = Object.fromEntries(Object.entries(tree).filter(([other]) => !`${other}/`.startsWith(`${path}/`)));
  if (entry === undefined) return next;
  const names = path.split("/");
  for (let depth = 1; depth < names.length; depth++) next[names.slice(0, depth).join("/")] = "folder 755";
  return { ...next, [path]: entry };
}

const index = fc.nat(1000);
const edit = fc.record({
  kind: fc.constantFrom("text", "text", "binary", "line", "line", "delete", "rename", "chmod", "link", "folder"),
  at: index,
  to: index,
});
type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never;

const turn = fc.record({ do: fc.constant("turn"), edits: fc.array(edit, { minLength: 1, maxLength: 3 }) });
const action = fc.oneof(
  { weight: 4, arbitrary: turn },
  { weight: 2, arbitrary: fc.record({ do: fc.constant("hand"), at: index }) },
  {
    weight: 7,
    arbitrary: fc.record({
      do: fc.constantFrom(
        ...(["rewind", "rewind", "redo", "redo", "undo", "reenter"] as const),
        ...(["code", "conversation", "path", "exact", "clash", "restart"] as const),
      ),
      at: index,
    }),
  },
);
type Action = typeof action extends fc.Arbitrary<infer T> ? T : never;

function pick<T>(items: readonly T[], at: number): T {
  return items[at % items.length] as T;
}

class World {
  rig: Rig;
  agent = FIRST_AGENT;
  hand = FIRST_HAND;
  /** The agent's share at each point, by its id. */
  readonly states = new Map<string, Share>();
  /** For each move that can be redone, what it left. A move of code alone is redone at once or never. */
  readonly undone: { agent: Share | undefined; head: string | null | undefined }[] = [];
  /** The user's share at each prompt. */
  readonly handStates = new Map<string, Share>();
  serial = 0;

  readonly shelves: boolean;

  constructor(rig: Rig, shelves: boolean) {
    this.rig = rig;
    this.shelves = shelves;
  }

  check(expected = compose(this.agent, this.hand)) {
    expect(this.rig.tree).toEqual(expected);
    this.checkPoints();
  }

  /** The points that the timeline remembers are those that its log gives afresh, and the newest are their end. */
  checkPoints() {
    const { timeline, session } = this.rig;
    const newest = timeline.points({ prompts: 1 });
    const afresh = timeline.of(Session.open(session.folder, session.id, { readOnly: true }));
    const all = afresh.points();
    expect(timeline.points()).toEqual(all);
    expect(timeline.abandoned()).toEqual(afresh.abandoned());
    const prompts = all.filter(({ kind }) => kind === "prompt");
    const from = prompts.length > 1 ? all.findIndex(({ id }) => id === prompts.at(-1)?.id) : 0;
    expect(newest).toEqual(all.slice(from));
  }

  changed({ kind, at, to }: Edit): Share {
    const { own, line } = this.agent;
    const path = pick(AGENT_PATHS, at);
    const text = `version ${++this.serial}\n`;
    const file = /^\d/.test(own[path] ?? "") ? own[path] : undefined;
    if (kind === "line") return { own, line: { ...line, [pick(SHARED, at)]: text.trim() } };
    if (kind === "rename") return { own: put(put(own, path, undefined), pick(AGENT_PATHS, to), file), line };
    const entry = {
      text: `644 ${text}`,
      binary: `600 \x00\xff${text}`,
      delete: undefined,
      chmod: file && `${pick(["755", "600", "444"], to)}${file.slice(3)}`,
      link: `link ${pick(["b.txt", "nowhere", "../up"], to)}`,
      folder: "folder 755",
    }[kind];
    return { own: put(own, path, entry), line };
  }

  async turn(edits: Edit[]) {
    const { rig } = this;
    const id = rig.ask(`prompt ${++this.serial}`);
    this.states.set(id, this.agent);
    this.handStates.set(id, this.hand);
    for (const change of edits) {
      const [before, after] = [this.agent, this.changed(change)];
      const paths = change.kind === "line" ? [join(rig.folder, pick(SHARED, change.at))] : undefined;
      await rig.call(paths ? "Edit" : "Bash", change.kind, paths, () => {
        this.states.set(this.lastId("step"), before);
        this.checkPoints();
        materialize(rig.folder, compose(before, this.hand), compose(after, this.hand));
      });
      this.agent = after;
    }
    await rig.finish();
  }

  lastId(type: "step" | "move") {
    const record = this.rig.session.fileRecords.findLast((candidate) => candidate.type === type);
    return record && "id" in record ? record.id : "";
  }

  editByHand(at: number) {
    const before = compose(this.agent, this.hand);
    const path = pick([...SHARED, ...HAND_PATHS], at);
    const text = `by hand ${++this.serial}`;
    const { own, line } = this.hand;
    const entry = at % 3 === 0 ? undefined : `600 ${text}\n`;
    this.hand = SHARED.includes(path) ? { own, line: { ...line, [path]: text } } : { own: put(own, path, entry), line };
    materialize(this.rig.folder, before, compose(this.agent, this.hand));
  }

  /** Runs a move that must have no conflict, and takes the model to where it leads. */
  async move(run: () => ReturnType<Rig["undo"]>, agent: Share, head: string | null) {
    const result = await run();
    expect([result.conflicts, result.failed, result.warnings]).toEqual([[], [], []]);
    this.states.set(this.lastId("move"), this.agent);
    this.agent = agent;
    const live = this.rig.session.path().map(({ id }) => id);
    const beyond = this.rig.session.path().slice(head === null ? 0 : live.indexOf(head) + 1);
    expect([head === null || live.includes(head), beyond.filter(({ kind }) => kind !== "note")]).toEqual([true, []]);
  }

  stateAt(point: Point) {
    return this.states.get(point.id) as Share;
  }

  async redo() {
    const last = this.undone.at(-1);
    if (!last || last.head === undefined) return;
    this.undone.pop();
    await this.move(() => this.rig.redo(), last.agent ?? this.agent, last.head);
  }

  /** An exact rewind takes hand edits too, and redo gives them back. */
  async exact(point: Point) {
    const { agent } = this;
    await this.rig.rewind(point, { exact: true });
    this.states.set(this.lastId("move"), agent);
    this.check(compose(this.stateAt(point), this.handStates.get(point.id) as Share));
    await this.rig.redo();
    this.states.set(this.lastId("move"), this.stateAt(point));
  }

  /** The user rewrites a file that the rewind would change. It stays unless overwritten, and redo gives it back. */
  async clash(point: Point, overwrite: boolean) {
    const [now, then] = [compose(this.agent, this.hand), compose(this.stateAt(point), this.hand)];
    const path = "b.txt";
    if (!now[path]?.startsWith("644 v") || !then[path]?.startsWith("644 ") || now[path] === then[path]) return;
    const clashed = { ...now, [path]: "644 mine\n" };
    materialize(this.rig.folder, now, clashed);
    const { conflicts } = await this.rig.rewind(point, {}, { conflicts: overwrite ? "overwrite" : "keep" });
    this.states.set(this.lastId("move"), this.agent);
    expect(conflicts).toEqual(overwrite ? [] : [{ path, markers: false }]);
    this.check(overwrite ? then : { ...then, [path]: "644 mine\n" });
    await this.rig.redo();
    this.check(clashed);
    materialize(this.rig.folder, clashed, now);
  }
}

async function play(world: World, step: Action) {
  const { rig, agent } = world;
  const { head } = rig.session;
  // As a compaction does in a long session. Listing the points brings all back.
  const shelve = () => (world.shelves ? rig.session.shelve(1) : undefined);
  shelve();
  if (step.do === "turn") return world.turn(step.edits);
  if (step.do === "hand") return world.editByHand(step.at);
  if (step.do === "redo") return world.redo();
  if (step.do === "restart") {
    world.rig = await rig.restart();
    return;
  }
  const prompts = rig.timeline.points().filter((point) => point.kind === "prompt");
  const candidates: readonly Point[] =
    step.do === "reenter"
      ? rig.timeline.abandoned()
      : step.do === "undo"
        ? prompts.slice(-1)
        : prompts.flatMap((prompt) => (step.do === "exact" ? [prompt] : [prompt, ...prompt.steps]));
  if (candidates.length === 0) return;
  const point = pick(candidates, step.at);
  const then = world.stateAt(point);
  shelve();
  if (step.do === "exact") return world.exact(point);
  if (step.do === "clash") return world.clash(point, step.at % 2 === 0);
  if (step.do === "conversation") {
    await world.move(() => rig.rewind(point, { restore: "conversation" }), agent, point.head);
    return void world.undone.push({ agent: undefined, head });
  }
  if (step.do === "code" || step.do === "path") {
    const paths = step.do === "path" ? ["shared.txt"] : undefined;
    const line = then.line["shared.txt"] ?? "agent";
    if (paths && line === (agent.line["shared.txt"] ?? "agent")) return;
    const target = paths ? { ...agent, line: { ...agent.line, "shared.txt": line } } : then;
    await world.move(() => rig.rewind(point, { restore: "code", paths }), target, head);
    world.check();
    if (step.at % 3 === 0) return world.move(() => rig.redo(), agent, head);
    return void world.undone.push({ agent, head: undefined });
  }
  await world.move(() => (step.do === "undo" ? rig.undo() : rig.rewind(point)), then, point.head);
  world.undone.push({ agent, head });
}

test("any mix of agent changes, hand edits, rewinds and redos leaves the right bytes and modes", {
  timeout: 60_000 + SEQUENCES * 1000,
}, async () => {
  const shared = openStore();
  const parent = tempFolder();
  let count = 0;
  const actions = fc.tuple(turn, fc.array(action, { minLength: 4, maxLength: 14, size: "max" }));
  const property = fc.property(actions, fc.boolean(), async ([first, rest], shelves) => {
    const folder = join(parent, String(count++));
    mkdirSync(folder);
    materialize(folder, {}, compose(FIRST_AGENT, FIRST_HAND));
    const world = new World(await rigIn(folder, shared), shelves);
    try {
      for (const step of [first, ...rest]) {
        await play(world, step);
        world.check();
      }
    } finally {
      await world.rig.closeAll();
      await shared.store.untrack(folder);
      rmSync(folder, { recursive: true });
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: SEQUENCES });
});

import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { textBlock } from "../../../src/core/session/content.ts";
import { Session } from "../../../src/core/session/session.ts";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";
import type { TimelineOptions } from "../../../src/core/timeline/context.ts";
import { Timeline } from "../../../src/core/timeline/timeline.ts";
import type { ForkOptions, Point, RewindOptions, Selection } from "../../../src/core/timeline/types.ts";
import { type Files, tempFolder, writeFiles } from "../../support/folders.ts";

/** Every path under a folder, with its mode and bytes. */
export function treeOf(folder: string, prefix = ""): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const name of readdirSync(join(folder, prefix))) {
    const path = prefix + name;
    const full = join(folder, path);
    const stats = lstatSync(full);
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isSymbolicLink()) tree[path] = `link ${readlinkSync(full)}`;
    else if (stats.isFile()) tree[path] = `${mode} ${readFileSync(full, "latin1")}`;
    else Object.assign(tree, { [path]: `folder ${mode}` }, treeOf(folder, `${path}/`));
  }
  return tree;
}

/** A session that is driven as the agent drives it, without a model. */
export class Rig {
  readonly options: TimelineOptions;
  readonly session: Session;
  readonly timeline: Timeline;
  readonly problems: string[] = [];
  /** The rigs to close at the end. */
  readonly #all: Rig[];

  constructor(options: TimelineOptions, all: Rig[]) {
    this.options = options;
    this.session = options.session;
    this.timeline = new Timeline(options);
    this.timeline.problem.subscribe((problem) => this.problems.push(problem));
    this.#all = all;
    all.push(this);
  }

  get folder() {
    return this.session.workspace;
  }

  get tree() {
    return treeOf(this.folder);
  }

  /** What the model has been told on the live path. */
  get notes() {
    return this.session.path().flatMap((node) => (node.kind === "note" ? [node.body.text] : []));
  }

  get prompts() {
    return this.timeline.points().flatMap((point) => (point.kind === "prompt" ? [point.title] : []));
  }

  read(path: string) {
    return readFileSync(resolve(this.folder, path), "utf8");
  }

  byHand(files: Files) {
    writeFiles(this.folder, files);
  }

  ask(text: string) {
    const node = this.session.add({ kind: "prompt", title: text, body: { text, content: [textBlock(text)] } });
    this.timeline.checkpoint(node);
    return node.id;
  }

  /** One reply with one tool call. Without `paths` the tool may write anything. */
  async call(tool: string, title: string, paths: string[] | undefined, run: () => unknown) {
    const toolUseId = `call_${this.session.nodes.size}`;
    const content = [{ type: "tool_use" as const, id: toolUseId, name: tool, input: {} }];
    this.session.add({ kind: "reply", model: "test", stop: "tool_use", body: { content } });
    await this.timeline.step({ toolUseId, tool, title, paths, signal: new AbortController().signal }, async () =>
      run(),
    );
    this.session.add({ kind: "result", toolUseId, tool, title, isError: false, body: { content: [textBlock("ok")] } });
  }

  write(path: string, content: string | Uint8Array) {
    const full = resolve(this.folder, path);
    return this.call("Write", path, [full], () => writeFiles("/", { [full]: content }));
  }

  bash(command: string) {
    return this.call("Bash", command, undefined, () => execFileSync("bash", ["-ec", command], { cwd: this.folder }));
  }

  async finish() {
    this.session.add({ kind: "reply", model: "test", stop: "end_turn", body: { content: [textBlock("Done.")] } });
    await this.timeline.settle();
  }

  /** A whole turn that writes these files, or runs this command. */
  async turn(text: string, work: Files | string = {}) {
    const id = this.ask(text);
    if (typeof work === "string") await this.bash(work);
    else for (const [path, content] of Object.entries(work)) await this.write(path, content);
    await this.finish();
    return id;
  }

  async rewind(to: string | Point, options?: RewindOptions, selection?: Selection) {
    const point = typeof to === "string" ? this.timeline.point(to) : to;
    return this.timeline.apply(await this.timeline.planRewind(point, options), selection);
  }

  async undo() {
    return this.timeline.apply(await this.timeline.planUndo());
  }

  async redo() {
    return this.timeline.apply(await this.timeline.planRedo());
  }

  async merge(source: Rig, paths?: string[], selection?: Selection) {
    return this.timeline.apply(await this.timeline.planMerge(source.timeline, { paths }), selection);
  }

  async fork(options?: ForkOptions) {
    const { session, folder } = await this.timeline.fork(options);
    const branch = await this.with({ session }, folder);
    await folder?.prepared;
    return branch;
  }

  /** An unrelated session in the same folder. */
  neighbour() {
    return this.with({ session: Session.create(this.session.folder, { kind: "interactive", workspace: this.folder }) });
  }

  /** Opens the session again from its log. With `crash`, nothing that was under way is finished. */
  async restart({ crash = false } = {}) {
    if (!crash) await this.timeline.close();
    this.session.close();
    this.#all.splice(this.#all.indexOf(this), 1);
    return this.with({ session: Session.open(this.session.folder, this.session.id) });
  }

  async with(options: Partial<TimelineOptions>, folder?: Parameters<Timeline["start"]>[0]) {
    const rig = new Rig({ ...this.options, ...options }, this.#all);
    await rig.timeline.start(folder);
    return rig;
  }

  async closeAll() {
    for (const rig of this.#all.splice(0)) {
      await rig.timeline.close();
      rig.session.close();
      expect(rig.problems).toEqual([]);
    }
  }
}

export function openStore() {
  const dataDir = tempFolder();
  const store = new ObjectStore(join(dataDir, "store"), { home: dataDir });
  onTestFinished(() => store.close());
  return { dataDir, store };
}

export async function rigIn(workspace: string, options: Omit<TimelineOptions, "session">) {
  const session = Session.create(join(options.dataDir, "sessions"), { kind: "interactive", workspace });
  const rig = new Rig({ ...options, session }, []);
  await rig.timeline.start();
  return rig;
}

/** A new session in a new folder that holds `files`. */
export async function newRig(files: Files = {}, options: Partial<TimelineOptions> = {}) {
  const rig = await rigIn(tempFolder(files), { ...openStore(), ...options });
  onTestFinished(() => rig.closeAll());
  return rig;
}

/** Numbered lines, with some replaced. */
export function lines(replaced: Record<number, string> = {}) {
  return Array.from({ length: 12 }, (_, index) => `${replaced[index + 1] ?? `line ${index + 1}`}\n`).join("");
}

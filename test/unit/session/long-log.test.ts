import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { expect, it } from "vitest";
import { NO_USAGE, textBlock } from "../../../src/core/session/content.ts";
import { unreadBytes } from "../../../src/core/session/logged-node.ts";
import { Session } from "../../../src/core/session/session.ts";
import { tempFolder } from "../../support/folders.ts";

const TEXTS = Array.from({ length: 40 }, (_, n) => `第 ${n} 轮 ${"文".repeat(3000)}`);

function say(session: Session, text: string) {
  return session.add({ kind: "prompt", title: text.slice(0, 9), body: { text, content: [textBlock(text)] } });
}

function said(session: Session) {
  return session.path().flatMap((node) => (node.kind === "prompt" ? [node.body.text] : []));
}

function longSession() {
  const session = Session.create(tempFolder(), { kind: "interactive", workspace: "/project" });
  for (const text of TEXTS) {
    say(session, text);
    session.append({ type: "partial", model: "m", text: "streamed" });
    session.add({ kind: "reply", model: "m", stop: "end_turn", body: { content: [textBlock("streamed")] } });
  }
  const reopen = (options = {}) => Session.open(session.folder, session.id, options);
  return { session, reopen, cache: `${session.file}.heads` };
}

function rewrite(file: string, text: string) {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}

it("caches a long log's heads when it closes, for its owner alone and without what was said", () => {
  const { session, reopen, cache } = longSession();
  session.close();
  expect(statSync(cache).mode & 0o777).toBe(0o600);
  const unescaped = readFileSync(cache, "utf8").replace(/.+/g, (line) => JSON.stringify(JSON.parse(line)));
  expect(unescaped).not.toMatch(/文{20}|streamed/);
  writeFileSync(cache, unescaped.replace("第 39 轮", "cached"));
  expect(reopen({ readOnly: true }).lastPrompt).toContain("cached");
  expect(said(reopen())).toEqual(TEXTS);
});

it("gives the same nodes from the cache as from the log, whichever optional fields they have", () => {
  const { session, reopen, cache } = longSession();
  const usage = { ...NO_USAGE, input_tokens: 7 };
  session.add({ kind: "prompt", title: "!ls", shell: true, body: { text: "!ls", content: [textBlock("ls")] } });
  session.add({ kind: "reply", model: "m", stop: "end_turn", usage, body: { content: [textBlock("好")] } });
  session.add({ kind: "note", source: "a,b", quiet: true, body: { text: "note" } });
  session.add({ kind: "data", key: "k", body: { value: [1, null] } });
  session.close();
  const nodes = () => Array.from(reopen({ readOnly: true }).nodes.values(), (node) => ({ ...node, body: node.body }));
  expect(existsSync(cache)).toBe(true);
  const cached = nodes();
  rmSync(cache);
  expect(cached).toStrictEqual(nodes());
  expect(cached.at(-3)).toMatchObject({ kind: "reply", usage });
});

it("reads on from the cache, through a later turn, a reply that was streaming and a torn line", () => {
  const { session, reopen } = longSession();
  session.close();
  const later = reopen();
  say(later, "later");
  later.append({ type: "partial", model: "m", text: "half" });
  const branch = later.fork();
  branch.close();
  later.close();
  appendFileSync(session.file, '{"type":"node","id"');
  const mended = reopen();
  expect(mended.path().at(-1)?.body).toEqual({ content: [textBlock("half")] });
  expect(said(mended)).toEqual([...TEXTS, "later"]);
  expect(said(Session.open(session.folder, branch.id))).toEqual([...TEXTS, "later"]);
});

it.each([
  ["is torn", (_log: string, cache: string) => writeFileSync(cache, readFileSync(cache).subarray(0, 900)), TEXTS],
  ["is something else", (_log: string, cache: string) => writeFileSync(cache, '{"size":-1}'), TEXTS],
  [
    "was made before the log was edited in place",
    (log: string) => writeFileSync(log, readFileSync(log, "utf8").replaceAll("第 3 轮", "the third turn")),
    TEXTS.map((text) => text.replace("第 3 轮", "the third turn")),
  ],
  [
    "was made before the log was saved with CRLF",
    (log: string) => rewrite(log, readFileSync(log, "utf8").replaceAll("\n", "\r\n")),
    TEXTS,
  ],
])("passes over a cache that %s", (_name, spoil, texts) => {
  const { session, reopen, cache } = longSession();
  session.close();
  spoil(session.file, cache);
  expect(said(reopen())).toEqual(texts);
});

it.each([
  ["whole", ""],
  ["torn", '{"type":"node","id"'],
])("reads a log whose lines are longer than what it reads at once, and whose end is %s", (_name, tail) => {
  const { session, reopen, cache } = longSession();
  const long = ["长".repeat(900_000), "short", "x".repeat(3_000_000)];
  for (const text of long) say(session, text);
  session.close();
  rmSync(cache);
  appendFileSync(session.file, tail);
  expect(said(reopen())).toEqual([...TEXTS, ...long]);
});

it("removes the cache with its log", () => {
  const { session, reopen, cache } = longSession();
  session.close();
  expect(existsSync(cache)).toBe(true);
  const doomed = reopen();
  doomed.remove();
  doomed.close();
  expect(readdirSync(session.folder)).toEqual([]);
});

it("frees what was said when it is shelved, and reads it again when it is wanted", () => {
  const { session } = longSession();
  session.shelve();
  expect(session.path().filter((node) => unreadBytes(node) === undefined)).toEqual([]);
  expect(said(session)).toEqual(TEXTS);
});

it("says so if the log is rewritten under an open session, and gives no wrong text", () => {
  const { session, reopen } = longSession();
  session.close();
  const open = reopen();
  rewrite(session.file, `\n${readFileSync(session.file, "utf8")}`);
  expect(() => said(open)).toThrow(/removed or rewritten while its session was open/);
});

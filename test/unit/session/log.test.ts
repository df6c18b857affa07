import { appendFileSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { textBlock } from "../../../src/core/session/content.ts";
import { contextOf } from "../../../src/core/session/context.ts";
import { SessionBusyError } from "../../../src/core/session/log-file.ts";
import { toMessages } from "../../../src/core/session/messages.ts";
import { Session } from "../../../src/core/session/session.ts";
import { brokenRule } from "../../support/api/rules.ts";
import { tempFolder } from "../../support/folders.ts";

function say(session: Session, text: string) {
  return session.add({ kind: "prompt", title: text, body: { text, content: [textBlock(text)] } });
}

function said(session: Session) {
  return session.path().flatMap((node) => (node.kind === "prompt" ? [node.body.text] : []));
}

function written(...texts: string[]) {
  const session = Session.create(tempFolder(), { kind: "interactive", workspace: "/project" });
  for (const text of texts) say(session, text);
  session.close();
  return { file: session.file, reopen: (options = {}) => Session.open(session.folder, session.id, options) };
}

it("leaves no file until there is something to keep, and then one that only its owner can read", () => {
  const session = Session.create(tempFolder(), { kind: "interactive", workspace: "/project" });
  session.setMeta({ name: "early" });
  expect(readdirSync(session.folder)).toEqual([]);
  say(session, "one");
  expect(statSync(session.file).mode & 0o777).toBe(0o600);
  expect(Session.open(session.folder, session.id, { readOnly: true }).meta.name).toBe("early");
});

it("reads back any text, the marks of its own format too", async () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(',"body":{}', '"}\n{"type":"node"', "\\"));
  await fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (texts) => {
      expect(said(written(...texts).reopen({ readOnly: true }))).toEqual(texts);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it("opens a log that is cut at any byte, and appends to it cleanly", () => {
  const { file, reopen } = written("一", "二", "三");
  const whole = readFileSync(file);
  const ends = [...whole.keys()].filter((index) => whole[index] === 0x0a);
  for (let size = ends[0] ?? 0; size <= whole.length; size++) {
    writeFileSync(file, whole.subarray(0, size));
    const session = reopen();
    say(session, "after");
    session.close();
    const kept = ["一", "二", "三"].slice(0, ends.filter((end) => end <= size).length - 1);
    const again = reopen({ readOnly: true });
    expect([said(again), again.damagedLines]).toEqual([[...kept, "after"], 0]);
  }
});

it("passes over a damaged line and keeps the turns on both sides of it", () => {
  const { file, reopen } = written("one", "two", "three");
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.with(2, "\0\0\0").join("\n"));
  const session = reopen();
  expect([said(session), session.damagedLines]).toEqual([["one", "three"], 1]);
});

it("reads a log that an editor saved with a BOM and CRLF", () => {
  const { file, reopen } = written("one", "two");
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
  expect(said(reopen())).toEqual(["one", "two"]);
});

it("makes a reply of the text that was streaming when the process died", () => {
  const { file, reopen } = written("one");
  for (const [text, restart] of [["void"], ["", true], ["Half a "], ["reply"]]) {
    appendFileSync(file, `${JSON.stringify({ type: "partial", model: "m", text, restart })}\n`);
  }
  reopen().close();
  const replies = reopen()
    .path()
    .filter((node) => node.kind === "reply");
  expect(replies.map(({ stop, body }) => [stop, body.content])).toEqual([["interrupted", [textBlock("Half a reply")]]]);
});

it("refuses a newer format and leaves it untouched", () => {
  const { file, reopen } = written("one");
  const newer = `${readFileSync(file, "utf8").replace('"version":1', '"version":2')}torn`;
  writeFileSync(file, newer);
  expect(reopen).toThrow("newer Timeloom");
  expect(readFileSync(file, "utf8")).toBe(newer);
});

it("has one writer at a time, and takes over from a dead one", () => {
  const { file, reopen } = written("one");
  const first = reopen();
  expect(reopen).toThrow(SessionBusyError);
  expect(() => say(reopen({ readOnly: true }), "two")).toThrow("read-only");
  first.close();
  // A living process with the dead owner's id, which started at another time.
  symlinkSync(`${process.pid}-1`, `${file}.lock`);
  expect(reopen().readOnly).toBe(false);
});

it("forks without copying, and neither side sees what the other adds", () => {
  const parent = written(...Array.from({ length: 200 }, (_, index) => `turn ${index}`)).reopen();
  const child = parent.fork({ node: parent.path()[1]?.id });
  expect(statSync(child.file).size).toBeLessThan(500);
  say(parent, "parent only");
  say(child, "child only");
  const grandchild = child.fork();
  for (const session of [grandchild, Session.open(parent.folder, grandchild.id, { readOnly: true })]) {
    expect([said(session), session.inheritedNodes]).toEqual([["turn 0", "turn 1", "child only"], 201]);
  }
});

it("gives a request that the API accepts, whatever is done to the log's bytes", async () => {
  const { file, reopen } = written("one");
  const session = Session.create(tempFolder(), { kind: "interactive", workspace: "/project" });
  for (const id of ["a", "b", "a"]) {
    say(session, "go");
    const calls = [id, `${id}2`].map((id) => ({ type: "tool_use" as const, id, name: "Read", input: {} }));
    session.add({ kind: "reply", model: "m", stop: "tool_use", body: { content: calls } });
    session.add({ kind: "note", source: "test", body: { text: "between" } });
    session.add({
      kind: "result",
      toolUseId: id,
      tool: "Read",
      title: "",
      isError: false,
      body: { content: [textBlock("ok")] },
    });
  }
  const whole = readFileSync(session.file);
  const damage = fc.array(
    fc.tuple(
      fc.integer({ min: whole.indexOf("\n") + 1, max: whole.length - 1 }),
      fc.constantFrom(0, 10, 32, 34, 125, 255),
    ),
  );
  await fc.assert(
    fc.property(damage, (changes) => {
      const bytes = Buffer.from(whole);
      for (const [index, byte] of changes) bytes[index] = byte;
      writeFileSync(file, bytes);
      const opened = reopen();
      say(opened, "next");
      opened.close();
      const messages = toMessages(contextOf(opened.path()));
      expect(brokenRule({ model: "claude-opus-5-6", max_tokens: 10, messages } as never, false)).toBeUndefined();
    }),
    { seed: 2, numRuns: 300 },
  );
});

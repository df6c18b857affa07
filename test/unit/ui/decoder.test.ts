import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputDecoder } from "../../../src/ui/terminal/decoder.ts";
import type { InputEvent } from "../../../src/ui/terminal/events.ts";

function decode(...reads: (string | Uint8Array)[]): InputEvent[] {
  const decoder = new InputDecoder();
  return [...reads.flatMap((read) => decoder.feed(Buffer.from(read))), ...decoder.flush()];
}

function names(...reads: string[]): string[] {
  return decode(...reads).map((event) => (event.kind === "key" ? event.name : event.kind));
}

function cutAt(bytes: Buffer, cuts: number[]): Buffer[] {
  const points = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return points.slice(1).map((end, index) => bytes.subarray(points[index], end));
}

const KEYS: [bytes: string, name: string][] = [
  ["a", "a"],
  ["A", "A"],
  ["中", "中"],
  ["😀", "😀"],
  [" ", "space"],
  ["\r", "enter"],
  ["\n", "ctrl+j"],
  ["\t", "tab"],
  ["\x7f", "backspace"],
  ["\x08", "backspace"],
  ["\x00", "ctrl+space"],
  ["\x03", "ctrl+c"],
  ["\x1f", "ctrl+_"],
  ["\x1bb", "alt+b"],
  ["\x1bB", "alt+shift+b"],
  ["\x1b\r", "alt+enter"],
  ["\x1b\x7f", "alt+backspace"],
  ["\x1b[A", "up"],
  ["\x1bOA", "up"],
  ["\x1bOP", "f1"],
  ["\x1b\x1b[D", "alt+left"],
  ["\x1b[1;5C", "ctrl+right"],
  ["\x1b[1;130D", "shift+left"],
  ["\x1b[Z", "shift+tab"],
  ["\x1b[3~", "delete"],
  ["\x1b[5;3~", "alt+pageup"],
  ["\x1b[24~", "f12"],
  ["\x1b[13;2u", "shift+enter"],
  ["\x1b[27;2;13~", "shift+enter"],
  ["\x1b[27u", "escape"],
  ["\x1b[99;5u", "ctrl+c"],
  ["\x1b[99;69u", "ctrl+c"],
  ["\x1b[27;5;99~", "ctrl+c"],
  ["\x1b[27;2;65~", "A"],
  ["\x1b[27;2;37~", "%"],
  ["\x1b[32;2u", "space"],
  ["\x1b[45:95;6u", "ctrl+_"],
  ["\x1b[122:90;6u", "ctrl+shift+z"],
  ["\x1b[57414u", "enter"],
  ["\x1b[57400u", "1"],
  ["\x1b[1089::99;5u", "ctrl+c"],
  ["\x1b[27;5;1089~", "ctrl+c"],
  ["\x1b[1095;5u", "ctrl+x"],
];

describe("keys", () => {
  it.each(KEYS)("reads %j as %s", (bytes, name) => {
    expect(names(bytes)).toEqual([name]);
  });

  it("types Cyrillic letters as they are", () => {
    expect(decode("с")).toEqual([{ kind: "key", name: "с", text: "с" }]);
  });

  it("reads Esc Esc as two presses, in one read or two", () => {
    expect(names("\x1b\x1b")).toEqual(["escape", "escape"]);
    expect(names("\x1b", "\x1b")).toEqual(["escape", "escape"]);
    expect(names("\x1b\x1b\x1b[27u")).toEqual(["escape", "escape", "escape"]);
  });

  it("waits only briefly after a lone Esc, and not at all after a whole key", () => {
    const decoder = new InputDecoder();
    decoder.feed(Buffer.from("\x1b[A"));
    expect(decoder.patienceMs).toBeUndefined();
    decoder.feed(Buffer.from("\x1b"));
    expect(decoder.patienceMs).toBeLessThan(30);
  });

  it("types nothing for releases, lock keys, unknown reports and cut-off sequences", () => {
    expect(decode("\x1b[97;1:3u\x1b[57358u\x1b[?62;4c\x1b[99999999999u\x1b[55296u\x1b[1;")).toEqual([]);
  });
});

describe("other input", () => {
  it("keeps every mouse report and key of one read", () => {
    expect(decode("\x1b[<0;250;3M\x1b[<32;9;4Mx\x1b[<0;9;4m\x1b[<65;1;1M")).toMatchObject([
      { action: "press", button: "left", x: 249, y: 2 },
      { action: "drag", x: 8, y: 3 },
      { name: "x" },
      { action: "release" },
      { action: "wheelDown" },
    ]);
  });

  it("takes replies and focus reports out of the typing", () => {
    expect(decode("a\x1b]11;rgb:00/00/00\x1b\\\x1b]10;?\x07\x1b[Ob")).toMatchObject([
      { text: "a" },
      { kind: "reply", body: "11;rgb:00/00/00" },
      { kind: "reply" },
      { kind: "focus", focused: false },
      { text: "b" },
    ]);
  });

  it("gives one exact paste, wherever the reads divide it", async () => {
    const text = `${"echo $' $& 中文 😀\t\x1b[A\x1b[201\n".repeat(120)}end`;
    const bytes = Buffer.from(`\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~x`);
    const property = fc.property(fc.array(fc.nat(), { maxLength: 40 }), (cuts) => {
      expect(decode(...cutAt(bytes, cuts))).toMatchObject([{ kind: "paste", text }, { text: "x" }]);
    });
    await fc.assert(property, { seed: 1 });
    expect(decode(...[...bytes].map((byte) => Uint8Array.of(byte)))[0]).toEqual({ kind: "paste", text });
  });

  it("keeps a paste whose end never comes", () => {
    expect(decode("\x1b[200~one\rtwo")).toEqual([{ kind: "paste", text: "one\ntwo" }]);
  });
});

describe("fuzz", () => {
  it("reads any run of keys the same, however it is divided", async () => {
    const property = fc.property(fc.array(fc.constantFrom(...KEYS)), fc.array(fc.nat()), (keys, cuts) => {
      const bytes = Buffer.from(keys.map(([sequence]) => sequence).join(""));
      expect(decode(...cutAt(bytes, cuts))).toMatchObject(keys.map(([, name]) => ({ name })));
    });
    await fc.assert(property, { seed: 2, numRuns: 500 });
  });

  it("never throws on noise, types no control character, and recovers", async () => {
    const piece = fc.oneof(
      fc.constantFrom("\x1b", "[", "]", "O", "<", ";", ":", "~", "u", "M", "27", "200", "201", "\x07", "55296"),
      fc.uint8Array({ maxLength: 4 }),
    );
    const property = fc.property(
      fc.array(piece, { maxLength: 40, size: "max" }),
      fc.array(fc.nat()),
      (pieces, cuts) => {
        const bytes = Buffer.concat([...pieces.map((part) => Buffer.from(part)), Buffer.from(" ")]);
        const decoder = new InputDecoder();
        const events = [...cutAt(bytes, cuts).flatMap((read) => decoder.feed(read)), ...decoder.flush()];
        expect(events).toEqual(decode(bytes));
        for (const event of events) if (event.kind === "key") expect(event.text ?? "").not.toMatch(/[\p{Cc}\p{Cs}]/u);
        expect(decoder.feed(Buffer.from("z"))).toMatchObject([{ text: "z" }]);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 800 });
  });
});

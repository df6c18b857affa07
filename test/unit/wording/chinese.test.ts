import { expect, test } from "vitest";
import { readMessages } from "../../support/messages.ts";

const HAN = /\p{Script=Han}/u;
const WORD = /[A-Za-z]{3,}/;
/** Command lines, flags, arguments, and names that are the same in every language. */
const VERBATIM = /timeloom [\w -]+|npm test|(?<!\w)(--?|[/.])[\w-]+|[<[][\w .|,…-]+[>\]]|Timeloom|Markdown|JSON/g;
const ENGLISH_ON_PURPOSE = [
  // Scripts that were written for Claude Code look for these words.
  "No conversation found with session ID",
  // For the model, and for the author of a plugin.
  "ran, but returned neither",
  "addTool(",
];
/** Words that are not used, each with the one that is. */
const TERMS: [unused: RegExp, used: string][] = [
  [/(?<!数据|主|根)目录/, "文件夹"],
  [/捕获/, "记录"],
  [/等待(你的)?(回答|答复)/, "等待回应"],
  [/花费/, "费用"],
  [/助手|子代理/, "智能体"],
  [/面板/, "窗格 or 侧栏"],
  [/回滚/, "回退"],
  [/您/, "你"],
];

const { messages, bare } = readMessages();
const spelledOut = messages.filter(({ en }) => WORD.test(en ?? ""));

test("every message has a Chinese side, and its English side has no Chinese", () => {
  expect(spelledOut.length).toBeGreaterThan(1000);
  expect(spelledOut.filter(({ en = "", zh = "" }) => !HAN.test(zh) || HAN.test(en))).toEqual([]);
});

test("no words reach the user around the translation", () => {
  const words = bare.filter(({ text }) => WORD.test(text.replace(VERBATIM, "")));
  expect(words.filter(({ text }) => !ENGLISH_ON_PURPOSE.some((part) => text.includes(part)))).toEqual([]);
});

test("both sides name the same slash commands and flags", () => {
  const named = (text = "") => [...new Set(text.match(/(?<![\w/.~:-])(\/|--)[a-z][\w-]+/g))].sort().join();
  expect(spelledOut.filter(({ en, zh }) => named(en) !== named(zh))).toEqual([]);
});

test.each(TERMS)("Chinese says not %s but %s", (unused) => {
  expect(messages.filter(({ zh = "" }) => unused.test(zh))).toEqual([]);
});

test("Chinese sentences have Chinese punctuation", () => {
  expect(messages.filter(({ zh = "" }) => /\p{Script=Han}([,;?!]|[:.]( |$))/u.test(zh))).toEqual([]);
});

import { expect, test } from "vitest";
import { parseRace } from "../../../plugins/race/arguments.ts";

test.each([
  ["3 fix the login", { prompt: "fix the login", check: undefined, models: [undefined, undefined, undefined] }],
  ['--check "npm test" 修复登录', { prompt: "修复登录", check: "npm test", models: [undefined, undefined] }],
  ["3 --models a,b go", { prompt: "go", check: undefined, models: ["a", "b", "a"] }],
  ["go --check 'make all' --models a,b,c", { prompt: "go", check: "make all", models: ["a", "b", "c"] }],
  ["1 add a --check flag", { prompt: "add a --check flag", check: undefined, models: [undefined] }],
  [
    '1 --check "grep \\"a\\" \\d" -- 5 --check "x"',
    { prompt: '5 --check "x"', check: 'grep "a" \\d', models: [undefined] },
  ],
])("/race %s", (args, expected) => {
  expect(parseRace(args)).toEqual(expected);
});

test.each([
  ["3", "needs a prompt"],
  ["0 go", "from 1 to 8"],
  ["9 go", "from 1 to 8"],
  ["2 --models a,b,c go", "one for each model"],
  ["2 --chek x go", "--chek is not an option"],
])("/race %s is refused", (args, message) => {
  expect(() => parseRace(args)).toThrow(message);
});

import * as fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { UserError } from "../../../src/core/errors.ts";
import { exactSpecifier } from "../../../src/core/permissions/command-rules.ts";
import { compilePathPattern } from "../../../src/core/permissions/path-pattern.ts";
import { isRule, matchesWildcard, parseRule, splitRules } from "../../../src/core/permissions/rule.ts";
import { gateFixture } from "./fixture.ts";

const RUNS = { seed: 20270102, numRuns: 1000 };
const textOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((some) => some.join(""));
const noise = textOf(
  ..."()*:\\/.~[]{}!#?, \n'\"$`<>|&;=中a",
  "Bash",
  "Read",
  "**",
  "..",
  "ls ",
  "cd ",
  "env ",
  "sh -c ",
  "cp ",
);

test("any text is a rule or gets a clear error, and splitting loses only separators", async () => {
  const bare = (text: string) => text.replace(/[\s,]/g, "");
  const property = fc.property(noise, (text) => {
    if (isRule(text)) expect(parseRule(parseRule(text).text)).toEqual(parseRule(text));
    else expect(() => parseRule(text)).toThrow(UserError);
    expect(bare(splitRules(text).join(""))).toBe(bare(text));
  });
  await fc.assert(property, RUNS);
});

test("wildcards agree with a regular expression, and an exact specifier matches itself", async () => {
  const property = fc.property(textOf("a", "b", "*"), textOf("a", "b"), noise, (pattern, text, command) => {
    expect(matchesWildcard(pattern, text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text));
    expect(matchesWildcard(exactSpecifier(command), command.trim())).toBe(true);
  });
  await fc.assert(property, RUNS);
});

test("no path pattern or command makes the gate fail, or hides a denied program before it", async () => {
  const { gate, bash, write } = gateFixture({ allow: ["Bash"], deny: ["Bash(rm *)", "Read(.env)"] });
  const property = fc.property(noise, async (text) => {
    const rule = `Edit(${text})`;
    await gate.grant([rule], "session");
    expect(["allow", "ask"]).toContain((await write("src/a.ts")).decision);
    gate.revoke(rule);
    expect((await bash(`rm x\n${text}`)).decision).toBe("deny");
  });
  await fc.assert(property, { ...RUNS, numRuns: 300 });
});

test("a pattern that starts with a star covers what it would in .gitignore", async () => {
  const word = (...pieces: string[]) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
  const pattern = word("*", "?", "/", "/**", "a", "ab", ".env", "中", "[ab]", "\\*", " ").map((end) => `**/${end}`);
  const path = fc.array(word("a", "b", ".env", "中", "*", " "), { minLength: 1, maxLength: 3 });
  const context = { workspace: "/project", source: "/project", restricts: false };
  const property = fc.property(pattern, fc.array(path, { minLength: 20 }), (specifier, paths) => {
    const covers = compilePathPattern(specifier, context);
    const git = ignore({ ignorecase: false }).add(`/${specifier}`);
    const names = paths.map((parts) => parts.join("/"));
    expect(names.filter((name) => covers(`/project/${name}`))).toEqual(names.filter((name) => git.ignores(name)));
  });
  await fc.assert(property, { ...RUNS, numRuns: 300 });
});

import { expect, test } from "vitest";
import { testProject } from "../support/cli.ts";

const inChinese = () => testProject({ settings: { language: "zh" } });

test("the language setting reaches the help, commander's own words included", async () => {
  const project = await inChinese();
  const pages = await Promise.all([["--help"], ["config", "--help"]].map((args) => project.run(args)));
  for (const { stdout } of pages) {
    expect(stdout).toMatch(/^用法：[\s\S]*\n选项：[\s\S]*\n命令：/);
    expect(stdout).not.toMatch(/Usage|Options|Arguments|Commands|choices|display help/);
  }
});

test.each([
  [["--modle"], "错误：没有 --modle 这个选项。\n是不是想写 --model？"],
  [["plugin", "instal"], "错误：没有 instal 这个命令。\n是不是想写 install？"],
  [["rewind"], "错误：缺少参数 <checkpoint>。"],
  [["--model"], "错误：选项 --model <model> 缺少取值。"],
  [["--effort", "x"], "错误：“x”不能用作 --effort <level> 的取值。可选值：low, medium, high, xhigh, max。"],
  [["completions", "x"], "错误：“x”不能用作 <shell> 的取值。可选值：bash, zsh, fish。"],
  [["-c", "-r", "x"], "错误：-r, --resume [id|name] 不能与 -c, --continue 同用。"],
  [["gc", "x"], "错误：参数过多，应为 0 个，实为 1 个：x。"],
])("the wrong usage %j is explained in Chinese", async (args, message) => {
  const { stderr, status } = await (await inChinese()).run(args);
  expect([stderr, status]).toEqual([`${message}\n加上 --help 可查看用法。\n`, 2]);
});

test("broken settings leave the help readable, in the locale's language", async () => {
  const project = await testProject({ settings: { language: 7 }, env: { LANG: "zh_CN.UTF-8" } });
  expect(await project.run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^用法：/) });
});

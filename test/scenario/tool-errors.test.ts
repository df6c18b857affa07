import { expect, onTestFinished, test } from "vitest";
import { chooseLanguage } from "../../src/core/i18n.ts";
import { testRuntime } from "../support/runtime.ts";

async function runnerIn(language: "en" | "zh") {
  onTestFinished(() => chooseLanguage("en", {}));
  const files = { "a.txt": "same\nsame\n", "a.pdf": "%PDF-\0" };
  const permissions = { defaultMode: "bypassPermissions" as const };
  return (await testRuntime({ files, settings: { language, permissions } })).runner;
}

test.each([
  ["Read", { file_path: "none" }, "does not exist", "不存在"],
  ["Read", { file_path: "a.pdf" }, "is a PDF", "是 PDF"],
  ["Read", {}, "does not fit the schema", "参数不合要求"],
  ["Write", { file_path: "a.txt", content: "" }, "has not been read", "尚未读取"],
  ["Edit", { file_path: "a.txt", old_string: "same", new_string: "x" }, "in 2 places", "出现了 2 次"],
  ["Edit", { file_path: "a.txt", old_string: "other", new_string: "x" }, "was not found", "没有找到"],
  ["Grep", { pattern: "(" }, "unclosed group", "搜索失败"],
  ["WebFetch", { url: "ftp://localhost/a" }, "Only http", "只能获取"],
  ["BashOutput", { bash_id: "bash_9" }, "no background command", "没有后台命令"],
])("%s with %j fails in English for the model and in Chinese for the user", async (tool, input, english, chinese) => {
  const output = await (await runnerIn("zh")).runTool(tool, input);
  expect(output).toEqual({
    isError: true,
    content: expect.stringContaining(english),
    shown: expect.stringContaining(chinese),
  });
  expect(output.content).not.toMatch(/\p{Script=Han}/u);
});

test("in English there is one wording", async () => {
  const output = await (await runnerIn("en")).runTool("Read", { file_path: "none" });
  expect(output).toEqual({ isError: true, content: expect.stringContaining("does not exist") });
});

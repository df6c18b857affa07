import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

test("a question is answered, a plan approved, and the work then goes ahead", async () => {
  const project = await testProject({ settings: { permissions: {} } });
  project.api.reply(
    call("AskUserQuestion", {
      questions: [{ question: "用哪种语言？", options: [{ label: "Go" }, { label: "Rust" }] }],
    }),
    call("ExitPlanMode", { plan: "Write **main.rs**" }),
    call("Write", { file_path: "main.rs", content: "fn main() {}" }),
    "All finished.",
  );
  const ui = await launch(inProject(project));
  ui.submit("/plan start a program");
  await ui.waitFor("Something else");
  ui.press("tab", "2");
  await ui.waitFor("Carry out this plan?");
  ui.press("tab", "2");
  await ui.waitFor("All finished.");
  expect(project.api.last.text).toContain("→ Rust");
  expect(project.read("main.rs")).toBe("fn main() {}");
});

import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { testPlugin } from "../../../src/plugin-test.ts";
import { tempFolder } from "../../support/folders.ts";

const COUNTER = `export default { name: "counter", setup(app) {
  app.addTool({ name: "Count", description: "", inputSchema: { type: "object" }, effect: "read", run(_, scope) {
    scope.setState("count", (scope.getState("count") ?? 0) + 1);
    return String(scope.getState("count"));
  } });
} };`;

it("scripts the model, and shows a plugin's state following rewinds and forks", async () => {
  const count = { tool: "Count", input: {} };
  const kit = await testPlugin(tempFolder({ "index.js": COUNTER }), { replies: [count, "One", count, "Two"] });
  onTestFinished(kit.close);
  const { scope } = kit;
  await scope.prompt("first");
  expect(await scope.prompt("second")).toMatchObject({ text: "Two" });
  expect(kit.requests).toHaveLength(4);
  expect((await scope.fork()).getState("count")).toBe(2);
  await scope.command("undo");
  expect(await kit.runTool("Count", {})).toBe("2");
});

it("says why a plugin did not load", async () => {
  await expect(testPlugin(join(tempFolder({ "bad.js": "throw new Error('boom')" }), "bad.js"))).rejects.toThrow("boom");
});

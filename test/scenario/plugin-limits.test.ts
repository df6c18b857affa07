import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";

it("skips a plugin whose entry or import is too large to compile, and loads one whose bulk is CommonJS", async () => {
  const { home, run } = await testProject({ env: MEMORY_CAP });
  const bulk = "void [1, 2, 3];\n".repeat(100_000);
  const entry = (name: string, file: string) => `import "./${file}"; export default { name: "${name}", setup() {} }`;
  writeFiles(join(home, "plugins"), {
    "huge.ts": "",
    "imports/index.ts": entry("imports", "bulk.ts"),
    "imports/bulk.ts": bulk,
    "common/index.ts": entry("common", "bulk.cjs"),
    "common/bulk.cjs": bulk,
  });
  truncateSync(join(home, "plugins/huge.ts"), 2 ** 30);
  const { status, stderr } = await run(["-p", "/cost"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/Plugin huge .*huge\.ts is over 1 MB/);
  expect(stderr).toMatch(/Plugin imports .*bulk\.ts is over 1 MB/);
  expect(stderr).not.toContain("Plugin common");
});

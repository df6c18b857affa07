import { dirname, relative } from "node:path";
import { expect, test } from "vitest";
import { wrongImports } from "../../../scripts/import-rules.ts";

const importing = (from: string, to: string) => wrongImports(from, `import "./${relative(dirname(from), to)}";`);

test.each([
  "src/main.ts plugins/index.ts src/cli/a.ts src/ui/a.ts src/core/a.ts",
  "src/main.ts src/plugin.ts src/host/a.ts src/ui/views/a.ts src/core/model/deep/a.ts",
  "src/core/runtime/a.ts src/core/timeline/a.ts src/core/session/a.ts src/core/snapshot/worker/a.ts",
  "src/core/agent/a.ts src/core/timeline/a.ts src/core/workspace/a.ts src/core/snapshot/a.ts",
  "test/support/a.ts src/core/a.ts",
])("imports run down and never up: %s", (row) => {
  const files = row.split(" ");
  for (const [index, upper] of files.entries()) {
    for (const lower of files.slice(index + 1)) {
      expect(importing(upper, lower)).toEqual([]);
      expect(importing(lower, upper), `${lower} → ${upper}`).toHaveLength(1);
    }
  }
});

test("a plugin has the public API and its own files, and nothing else of the product", () => {
  expect(importing("plugins/a/deep/b.ts", "plugins/a/index.ts")).toEqual([]);
  expect(wrongImports("plugins/a/index.ts", 'import "timeloom/plugin"; import "node:fs";')).toEqual([]);
  for (const target of ["src/plugin.ts", "src/core/a.ts", "plugins/ab/index.ts", "plugins/index.ts"]) {
    expect(importing("plugins/a/index.ts", target)).toHaveLength(1);
    expect(importing("examples/a.ts", target)).toHaveLength(1);
  }
  expect(wrongImports("src/core/a.ts", 'import "timeloom/plugin";')).toHaveLength(1);
});

test.each([
  'import type { A } from "../ui/a.ts";',
  'export { a } from "../ui/a.ts";',
  'export * from "../ui/a.ts";',
  'const load = () => import("../ui/a.ts");',
])("every form of import counts: %s", (source) => {
  expect(wrongImports("src/core/a.ts", source)).toEqual([expect.stringContaining("src/core/a.ts imports ../ui/a.ts")]);
});

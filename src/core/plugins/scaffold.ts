import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { packageRoot } from "../install.ts";
import { checkPluginName } from "./install.ts";

function pluginSource(name: string): string {
  return `import { definePlugin } from "timeloom/plugin";

export default definePlugin<{ greeting: string }>({
  name: "${name}",
  options: { type: "object", properties: { greeting: { type: "string", default: "Hello" } } },
  setup(app, { greeting }) {
    app.addTool<{ who: string }>({
      name: "Greet",
      description: "Greets someone by name.",
      inputSchema: { type: "object", properties: { who: { type: "string" } }, required: ["who"] },
      effect: "read",
      run: ({ who }) => \`\${greeting}, \${who}!\`,
    });
  },
});
`;
}

const TEST_SOURCE = `import assert from "node:assert/strict";
import { test } from "node:test";
import { testPlugin } from "timeloom/plugin/test";

test("greets in the words that the settings give", async (context) => {
  const kit = await testPlugin(import.meta.dirname, { options: { greeting: "Hi" } });
  context.after(() => kit.close());
  assert.equal(await kit.runTool("Greet", { who: "Ada" }), "Hi, Ada!");
});
`;

const COMPILER_OPTIONS = {
  target: "es2026",
  module: "preserve",
  strict: true,
  noEmit: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
};

/** Makes a plugin's folder in `parent`, with a test. Gives its path. */
export function scaffoldPlugin(parent: string, name: string): string {
  const folder = join(parent, checkPluginName(name));
  if (existsSync(folder)) {
    throw new UserError(
      t(`${folder} already exists.`, `${folder} 已存在。`),
      t("Choose another name.", "请换一个名字。"),
    );
  }
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    "package.json": json({
      name,
      version: "0.1.0",
      type: "module",
      main: "index.ts",
      scripts: { test: "node --test" },
    }),
    "tsconfig.json": json({ compilerOptions: COMPILER_OPTIONS }),
    ".gitignore": "node_modules\n",
    "index.ts": pluginSource(name),
    "index.test.js": TEST_SOURCE,
  };
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  // Types and the test kit come from this copy of Timeloom, so nothing has to be downloaded.
  symlinkSync(packageRoot, join(folder, "node_modules", "timeloom"));
  return folder;
}

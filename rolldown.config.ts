import { globSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig, type Plugin } from "rolldown";
import { viteImportGlobPlugin } from "rolldown/experimental";
import { launchParts } from "./scripts/launch-parts.ts";
import { lazyBuiltins } from "./scripts/lazy-builtins.ts";
import { lazyPatterns } from "./scripts/lazy-patterns.ts";
import { leanSdk } from "./scripts/lean-sdk.ts";
import { licences } from "./scripts/licences.ts";

/**
 * The screen uses neo-blessed's elements only. Its terminal driver, tables and other widgets would be loaded at every
 * launch all the same, and some of them need packages that are not installed.
 */
const withoutUnusedBlessed: Plugin = {
  name: "without-unused-blessed",
  load: {
    filter: { id: /neo-blessed\/(index|lib\/(blessed|program|colors|unicode|widgets\/(log|scrollablebox)))\.js$/ },
    handler: () => "module.exports = { chars: {} };",
  },
  // Loading node:assert, for one check that cannot fail, would also open standard error. The screen starts no programs.
  transform: {
    filter: { id: /neo-blessed\/lib\/widgets\/(element|screen)\.js$/ },
    handler: (code) => code.replace("require('assert')", "{ ok() {} }").replace("require('child_process')", "{}"),
  },
};

/** Settings are read with a loader of our own. cosmiconfig's would bring four packages and more of Node with them. */
const withoutDefaultLoaders: Plugin = {
  name: "without-default-loaders",
  load: { filter: { id: /cosmiconfig\/dist\/loaders\.js$/ }, handler: () => "module.exports = {};" },
  // This would load node:fs/promises, which only its asynchronous explorer uses.
  transform: {
    filter: { id: /cosmiconfig\/dist\/util\.js$/ },
    handler: (code) => code.replace('__importStar(require("fs"))', '{ default: require("fs") }'),
  },
};

export const common = defineConfig({
  platform: "node",
  preserveEntrySignatures: "allow-extension",
  external: ["jiti", "keytar", "@vscode/ripgrep"],
  // Its default build loads its own parts in a way that cannot be bundled.
  resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  // The first touch of the global `performance` loads nine of Node's modules, and only its clock is used.
  transform: { define: { "performance.now": "(() => process.uptime() * 1000)" } },
  plugins: [
    viteImportGlobPlugin({ root: process.cwd() }),
    leanSdk,
    lazyPatterns,
    withoutUnusedBlessed,
    withoutDefaultLoaders,
    licences,
  ],
  output: {
    dir: "dist",
    // The code cache takes CommonJS. Every import() becomes a file of its own.
    format: "cjs",
    dynamicImportInCjs: false,
    // V8 keeps each file's text, at two bytes a character unless it is ASCII. Names stay, for stack traces.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    comments: false,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
  },
});

const main = defineConfig({
  ...common,
  input: { timeloom: "src/main.ts" },
  // Not for the threads, which have time to load while they wait for their first request.
  plugins: [common.plugins, lazyBuiltins],
  output: {
    ...common.output,
    cleanDir: true,
    codeSplitting: launchParts({
      timeloom: ["src/main.ts"],
      // With what both the next two need, so that neither has to load the other.
      cli: [
        "src/cli/run.ts",
        "src/core/model/provider.ts",
        "src/core/permissions/types.ts",
        "src/core/session/session-id.ts",
      ],
      program: ["src/cli/program.ts"],
      core: ["src/core/runtime/runtime.ts", "plugins/index.ts", "src/cli/print.ts"],
      // Help in Chinese measures its text, and need not load the screen for that.
      width: ["src/ui/text/width.ts"],
      screen: ["src/cli/interactive.ts", "src/host/host.ts"],
    }),
  },
});

/** Each `<name>.entry.ts` under src or plugins runs as a thread or process of its own, from `dist/<name>.cjs`. */
const others = globSync("{src,plugins}/**/*.entry.ts").map((file) =>
  defineConfig({
    ...common,
    input: { [basename(file, ".entry.ts")]: file },
    output: {
      ...common.output,
      codeSplitting: launchParts({ start: [file], store: ["src/core/snapshot/worker/service.ts"] }),
    },
  }),
);

export default [main, ...others];

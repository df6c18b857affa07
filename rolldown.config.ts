import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "rolldown";

/** Each `<name>.entry.ts` under src runs as a thread or process of its own, from `dist/<name>.cjs`. */
const entries = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".entry.ts"))
  .map((file) => [basename(file, ".entry.ts"), join("src", file)]);

export default defineConfig({
  input: { timeloom: "src/main.ts", ...Object.fromEntries(entries) },
  platform: "node",
  external: ["jiti", "keytar", "@vscode/ripgrep", "typescript"],
  output: {
    dir: "dist",
    cleanDir: true,
    // CommonJS loads faster than ES modules on Node 20. Every import() becomes a file of its own.
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
  },
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { wrongImports } from "./import-rules.ts";

const files = ["src", "plugins", "examples"]
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: "utf8" }).map((file) => join(top, file)))
  .filter((file) => file.endsWith(".ts"));
const problems = files.flatMap((file) => wrongImports(file, readFileSync(file, "utf8")));

for (const problem of problems) console.error(problem);
console.log(`Checked the imports of ${files.length} files: ${problems.length} run the wrong way.`);
process.exitCode = problems.length > 0 ? 1 : 0;

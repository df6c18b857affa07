// Lets `npm start` and `npm test` work alone on a fresh clone.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/.package-lock.json")) {
  execFileSync("npm", ["ci", "--include=dev", "--ignore-scripts"], { stdio: ["ignore", process.stderr, "inherit"] });
}

// Brings node_modules in line with the lockfile, so that `npm start`, `npm test` and `npm pack` each work alone,
// on a fresh clone or after a pull.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const outdated = Object.entries(packagesIn("package-lock.json")).some(([path, { version, optional }]) =>
  installed[path] ? installed[path].version !== version : path !== "" && !optional,
);

if (outdated) {
  console.error("Installing dependencies…");
  // npm hands its own flags down to scripts, and those of `npm install --global` or `npm pack --dry-run` do not apply.
  const here = ["--global=false", "--location=project", `--prefix=${process.cwd()}`, "--dry-run=false"];
  execFileSync("npm", ["install", "--no-save", "--include=dev", "--include=optional", "--ignore-scripts", ...here], {
    stdio: ["ignore", process.stderr, "inherit"],
  });
}

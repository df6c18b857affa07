import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { packageRoot } from "../../src/core/install.ts";

/**
 * Packs the product and unpacks it in `folder`, beside its declared dependencies and nothing else.
 * Gives the package's folder. It needs no registry.
 */
export function installPacked(folder: string) {
  execFileSync("npm", ["run", "--silent", "bundle:api"], { cwd: packageRoot, stdio: "inherit" });
  // Packing in place would run `prepare`, and so rebuild dist under the other tests.
  const stage = join(folder, "stage");
  for (const name of manifest.files.filter((name) => existsSync(join(packageRoot, name)))) {
    cpSync(join(packageRoot, name), join(stage, name), { recursive: true });
  }
  writeFileSync(join(stage, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: stage, encoding: "utf8" }).trim();

  const installed = join(folder, "node_modules", "timeloom");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xzf", join(stage, tarball), "--strip-components=1"], { cwd: installed });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(packageRoot, "node_modules", name), link);
  }
  return installed;
}

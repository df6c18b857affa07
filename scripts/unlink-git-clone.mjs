// To build a package from git, npm runs a second `npm install` in a temporary clone. Under `--global` that one is global
// too: it replaces the package's folder, and the dependencies already in it, with a link to the clone. The package would
// be unpacked through the link, and deleted with the clone. This puts the folder and its dependencies back.
import { cpSync, existsSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

function copyDependencies(folder, place) {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const path = join("node_modules", dependency);
    if (!existsSync(path) || existsSync(join(place, path))) continue;
    cpSync(path, join(place, path), { recursive: true });
    copyDependencies(path, place);
  }
}

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
const inTemporaryClone = /\/_cacache\/tmp\/git-clone[^/]*$/.test(process.cwd());

if (inTemporaryClone && !inSecondNpm) {
  const place = join(prefix, "lib", "node_modules", name);
  if (existsSync(place) && realpathSync(place) === process.cwd()) {
    unlinkSync(place);
    copyDependencies(".", place);
  }
}

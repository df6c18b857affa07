// To build a package from git, npm runs a second `npm install` in a temporary clone. Under `--global` that one is global
// too: it replaces the package's folder, and the dependencies already in it, with a link to the clone. The package would
// be unpacked through the link, and deleted with the clone. This puts the folder and its dependencies back.
import { cpSync, existsSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
const inTemporaryClone = /\/_cacache\/tmp\/git-clone[^/]*$/.test(process.cwd());

if (inTemporaryClone && !inSecondNpm) {
  const place = join(prefix, "lib", "node_modules", name);
  if (existsSync(place) && realpathSync(place) === process.cwd()) {
    unlinkSync(place);
    const { packages } = JSON.parse(readFileSync("node_modules/.package-lock.json", "utf8"));
    for (const [path, { dev }] of Object.entries(packages)) {
      if (!dev) cpSync(path, join(place, path), { recursive: true });
    }
  }
}

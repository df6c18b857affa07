// To build a package from git, npm runs a second `npm install` in a temporary clone. Under `--global` that one is global
// too: it links the clone where the package belongs, the package is unpacked through the link, and is deleted with the
// clone. This puts an empty folder back in the link's place. Since package.json has `bundleDependencies`, npm unpacks
// the other dependencies only after that.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
const inTemporaryClone = /\/_cacache\/tmp\/git-clone[^/]*$/.test(process.cwd());

if (inTemporaryClone && !inSecondNpm) {
  const place = join(prefix, "lib", "node_modules", name);
  if (existsSync(place) && realpathSync(place) === process.cwd()) {
    unlinkSync(place);
    mkdirSync(place);
  }
}

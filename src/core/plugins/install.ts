import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import * as v from "valibot";
import { readDocument } from "../config/document.ts";
import { valueAt } from "../config/tree.ts";
import { describeError, UsageError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { isFolder } from "../permissions/real-path.ts";
import { entryOf, pluginsIn, sourceAt, userPluginFolder } from "./discover.ts";

const GIT_URL = /^(git\+|git@|git:|ssh:|github:)|\.git(#|$)|^https:\/\/(github|gitlab|gitee)\.com\/[^/]+\/[^/]+\/?$/;
const TARBALL = /\.(tgz|tar\.gz)$/;
const NPM_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*(@[^/:]+)?$/;
const NOT_COPIED = new Set([".git", ".npmrc", "node_modules", "package-lock.json"]);
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

const Texts = v.fallback(v.record(v.string(), v.string()), {});
const Text = v.fallback(v.optional(v.string()), undefined);
const Manifest = v.looseObject({ name: Text, version: Text, description: Text, dependencies: Texts, scripts: Texts });

/** What the user is about to trust. */
export interface InstallPlan {
  name: string;
  version: string | undefined;
  description: string | undefined;
  source: string;
  dependencies: Record<string, string>;
  /** Its own install scripts, which run only if `runScripts` is given. */
  scripts: Record<string, string>;
  destination: string;
  replaces: boolean;
}

export interface InstallOptions {
  home: string;
  /** What a relative path is relative to. */
  cwd: string;
  /** For git and npm. */
  env: Record<string, string>;
  runScripts: boolean;
  /** Called once it is fetched, before any of it has run. */
  confirm(plan: InstallPlan): Promise<boolean>;
}

/** A plugin's name becomes a folder's, so it must not reach outside the plugins folder, or hide there. */
export function checkPluginName(name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,79}$/u.test(name) && name !== "node_modules") return name;
  throw new UsageError(
    t(`${JSON.stringify(name)} cannot be a plugin's name.`, `${JSON.stringify(name)} 不能用作插件名。`),
    t('Use at most 80 letters, digits, "-", "_" and ".".', "请使用字母、数字、“-”、“_”和“.”，最多 80 个字符。"),
  );
}

async function run(program: string, args: string[], cwd: string, env: Record<string, string>): Promise<void> {
  try {
    await promisify(execFile)(program, args, { cwd, env, maxBuffer: 64 * 1024 * 1024 });
  } catch (error) {
    const cause = String(valueAt(error, ["stderr"]) || describeError(error)).trim();
    throw new UserError(
      t(`${program} failed:\n${cause}`, `${program} 执行失败：\n${cause}`),
      t("Nothing was installed.", "未安装任何内容。"),
    );
  }
}

function copy(from: string, to: string): void {
  // Copying a link itself would leave npm to work in the user's own folder.
  const real = realpathSync(from);
  const filter = (path: string): boolean => path === real || !NOT_COPIED.has(basename(path));
  cpSync(real, to, { recursive: true, verbatimSymlinks: true, filter });
}

/** Brings the plugin's files to a place in `stage`, without running any of them. */
async function fetchInto(stage: string, spec: string, { cwd, env }: InstallOptions): Promise<string> {
  const local = resolve(cwd, spec);
  const fetched = join(stage, "fetched");
  if (existsSync(local) && !TARBALL.test(local) && !GIT_URL.test(spec)) return local;
  if (GIT_URL.test(spec)) {
    // npm would run the repository's `prepare` script.
    const [url = "", branch] = spec
      .replace(/^git\+/, "")
      .replace(/^github:/, "https://github.com/")
      .split("#");
    await run("git", ["clone", "--depth=1", ...(branch ? [`--branch=${branch}`] : []), "--", url, fetched], cwd, env);
    return fetched;
  }
  let tarball = local;
  if (!existsSync(local)) {
    const remote = /^https?:/.test(spec) || (NPM_NAME.test(spec) && !/\.(tgz|tar\.gz|ts)$/.test(spec));
    if (!remote) throw new UserError(t(`${local} does not exist.`, `${local} 不存在。`));
    await run("npm", ["pack", "--ignore-scripts", "--git=false", "--loglevel=error", "--", spec], stage, env);
    tarball = join(stage, readdirSync(stage).find((name) => TARBALL.test(name)) ?? "");
  }
  mkdirSync(fetched);
  await run("tar", ["-xzf", tarball, "--strip-components=1"], fetched, env);
  return fetched;
}

/** Installs from an npm name, a git URL, a tarball, a folder or a file. Gives undefined if the user declined. */
export async function installPlugin(spec: string, options: InstallOptions): Promise<InstallPlan | undefined> {
  const folder = userPluginFolder(options.home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stage = mkdtempSync(join(folder, ".install-"));
  try {
    const fetched = await fetchInto(stage, spec, options);
    entryOf(fetched);
    const manifest = v.parse(Manifest, readDocument(join(fetched, "package.json"))?.data ?? {});
    const fallback = sourceAt(resolve(options.cwd, spec.replace(/(\.git|\.tgz|\.tar\.gz)?(#.*)?$/, "")), "user").name;
    const name = checkPluginName(manifest.name?.replace(/^@([^/]+)\//, "$1-") ?? fallback);
    const staged = join(stage, "plugin");
    copy(fetched, staged);
    const former = pluginsIn(folder, "user").filter((source) => source.name === name);
    const plan: InstallPlan = {
      name,
      version: manifest.version,
      description: manifest.description,
      source: spec,
      dependencies: manifest.dependencies,
      scripts: Object.fromEntries(Object.entries(manifest.scripts).filter(([key]) => INSTALL_SCRIPTS.includes(key))),
      destination: join(folder, isFolder(staged) ? name : basename(fetched)),
      replaces: former.length > 0,
    };
    if (!(await options.confirm(plan))) return undefined;
    if (isFolder(staged)) await installDependencies(staged, manifest, options);
    for (const [index, { path }] of former.entries()) renameSync(path, join(stage, `former-${index}`));
    renameSync(staged, plan.destination);
    return plan;
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

async function installDependencies(
  folder: string,
  manifest: v.InferOutput<typeof Manifest>,
  { runScripts, env }: InstallOptions,
): Promise<void> {
  // The running Timeloom supplies "timeloom/plugin", and npm would look up even the dependencies that it omits.
  const { timeloom: _, ...dependencies } = manifest.dependencies;
  if (Object.keys(dependencies).length === 0 && !(runScripts && Object.keys(manifest.scripts).length > 0)) return;
  const needed = { ...manifest, dependencies, devDependencies: undefined, peerDependencies: undefined };
  rmSync(join(folder, "package.json"));
  writeFileSync(join(folder, "package.json"), JSON.stringify(needed, null, 2));
  // A dependency from git runs its `prepare` script whatever npm is told, so without scripts there is no git.
  const scripts = runScripts ? ["--ignore-scripts=false"] : ["--ignore-scripts", "--git=false"];
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
  await run("npm", ["install", "--prefix", folder, "--legacy-peer-deps", ...quiet, ...scripts], folder, env);
}

export function removePlugin(home: string, name: string): void {
  const matches = pluginsIn(userPluginFolder(home), "user").filter((source) => source.name === name);
  if (matches.length === 0) {
    throw new UserError(
      t(`"${name}" is bundled, or part of the project.`, `“${name}”是内置插件或项目的一部分。`),
      t(`Use \`timeloom plugin disable ${name}\`.`, `请使用 \`timeloom plugin disable ${name}\`。`),
    );
  }
  for (const { path } of matches) rmSync(path, { recursive: true });
}

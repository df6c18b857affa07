import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import {
  claudeHome,
  describeError,
  expandHome,
  formatBytes,
  isWithin,
  markdownFilesIn,
  type Scope,
  t,
} from "timeloom/plugin";

const NAMES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const LIMIT_BYTES = 256 * 1024;
const IMPORT_DEPTH = 4;
/** Chinese has no space before the `@`, and its punctuation ends the path. */
const IMPORT = /(?<![!-~])@([^\s，。；、：！？）]*[^\s，。；、：！？）.,;:)])/g;
const PREFACE = "Instructions from the user's files. Follow them; where they differ, the later one holds.";

/** What the user has been told about a file that was left out, so that they are told once. */
const reported = new WeakMap<Scope, Set<string>>();

function reportOnce(message: string, scope: Scope): void {
  const told = reported.get(scope) ?? new Set();
  if (!told.has(message)) scope.notify(message, "warning");
  reported.set(scope, told.add(message));
}

/** Gathers files and the files that they import with `@path`, each once. */
class Gathering {
  readonly #scope: Scope;
  readonly #seen = new Set<string>();
  readonly #sections: string[] = [];
  /** The files that gave a section, in order. */
  readonly files: string[] = [];

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  get text(): string {
    return this.#sections.length > 0 ? [PREFACE, ...this.#sections].join("\n\n") : "";
  }

  /** A file in `within` cannot bring in one from elsewhere, so a stranger's clone cannot send the user's secrets out. */
  async add(path: string, within: string | undefined, depth = 0): Promise<void> {
    if (!existsSync(path) || !statSync(path).isFile()) return;
    const file = realpathSync(path);
    if (this.#seen.has(file)) return;
    this.#seen.add(file);
    const text = await this.#read(file, within).catch((error: unknown) => this.#report(path, describeError(error)));
    if (!text?.trim()) return;
    const { workspace } = this.#scope;
    this.#sections.push(`## ${isWithin(workspace, path) ? relative(workspace, path) : path}\n${text.trim()}`);
    this.files.push(path);
    if (depth === IMPORT_DEPTH) return;
    const prose = text.replace(/```.*?```|`[^`\n]*`/gs, "");
    for (const [, name = ""] of prose.matchAll(IMPORT)) {
      await this.add(resolve(dirname(path), expandHome(name)), within, depth + 1);
    }
  }

  async #read(file: string, within: string | undefined): Promise<string> {
    if (within && !(await this.#mayRead(file, within))) {
      throw new Error(
        t(
          "it is outside the project or closed by a rule; a Read rule can allow it",
          "它在项目之外或被规则禁止；可用 Read 规则允许",
        ),
      );
    }
    if (statSync(file).size > LIMIT_BYTES)
      throw new Error(t(`it is over ${formatBytes(LIMIT_BYTES)}`, `超过了 ${formatBytes(LIMIT_BYTES)}`));
    const bytes = readFileSync(file);
    if (!isUtf8(bytes) || bytes.includes(0))
      throw new Error(t("it is not UTF-8; save it as UTF-8", "不是 UTF-8 编码，请另存为 UTF-8"));
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  }

  async #mayRead(file: string, within: string): Promise<boolean> {
    const tool = { name: "Read", effect: "read", description: "", inputSchema: {}, run: () => "" } as const;
    const { decision } = await this.#scope.permissions.judge({
      tool,
      input: {},
      access: { kind: "files", paths: [file] },
    });
    return decision === "allow" || (decision === "ask" && isWithin(within, file));
  }

  #report(path: string, cause: string): undefined {
    reportOnce(t(`${path} was not loaded: ${cause}.`, `未加载 ${path}：${cause}。`), this.#scope);
  }
}

function rulesIn(folder: string, scope: Scope): string[] {
  const rules = join(folder, "rules");
  return markdownFilesIn(rules, (message) => reportOnce(message, scope)).map((name) => join(rules, name));
}

/** The user's own instructions, then those of each folder from the root down to the workspace. */
export async function instructionsAbove(scope: Scope, home: string): Promise<{ text: string; files: string[] }> {
  const gathering = new Gathering(scope);
  const claude = claudeHome(scope.settings.env);
  for (const file of [join(claude, "CLAUDE.md"), ...rulesIn(claude, scope), join(home, "AGENTS.md")])
    await gathering.add(file, undefined);
  // A branch's own folder has the project's parents, and not those of the place where it is stored.
  const folders = [scope.workspace];
  for (let folder = scope.project.root; folder !== dirname(folder); folder = dirname(folder))
    folders.unshift(dirname(folder));
  for (const folder of folders) for (const name of NAMES) await gathering.add(join(folder, name), folder);
  for (const file of rulesIn(join(scope.workspace, ".claude"), scope)) await gathering.add(file, scope.workspace);
  return gathering;
}

/** The instructions of each folder between the workspace and `folder`, by a name for their reminder. */
export async function instructionsBelow(scope: Scope, folder: string): Promise<Record<string, string>> {
  const { workspace } = scope;
  if (folder === workspace || !isWithin(workspace, folder)) return {};
  const gathering = new Gathering(scope);
  for (const name of NAMES) await gathering.add(join(folder, name), workspace);
  const own = gathering.text ? { [`instructions ${relative(workspace, folder)}`]: gathering.text } : {};
  return { ...(await instructionsBelow(scope, dirname(folder))), ...own };
}

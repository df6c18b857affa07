import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { hooksPaths, USER_GIT_SETTINGS } from "./hooks-path.ts";
import { entriesIn, expandHome, isWithin, realPath } from "./real-path.ts";

/** Names under which a change makes Timeloom, Claude Code or git run code or grant permission. */
const PROTECTED_NAMES = new Set([
  ".git",
  ".timeloom",
  ".claude",
  ".claude.json",
  ".mcp.json",
  ".husky",
  ".githooks",
  ".gitconfig",
]);

/** Any of these may be a link, and its target is then just as sensitive. */
const PROTECTED_LINKS = {
  ".git": ["hooks", "config"],
  ".timeloom": ["settings.json", "settings.local.json", "plugins"],
  ".claude": ["settings.json", "settings.local.json"],
  ".mcp.json": [],
};

export interface Folders {
  workspace: string;
  /** The folders that this branch's own folder stands in for. */
  parents: readonly string[];
  /** `$TIMELOOM_HOME`. */
  home: string;
  additional: readonly string[];
  /** Settings files and plugins that are kept elsewhere. */
  protected: readonly string[];
}

/** Says what kind of place a path is, for one session at one moment. */
export class Places {
  /** With links resolved. */
  readonly workspace: string;
  readonly #folders: Folders;
  readonly #home: string;
  #protectedPlaces: string[] | undefined;

  constructor(folders: Folders) {
    this.#folders = folders;
    this.workspace = realPath(folders.workspace);
    this.#home = realPath(folders.home);
  }

  /** The real path, and the same file in each folder that this branch stands in for, so that rules carry over. */
  namesOf(real: string): string[] {
    if (this.#folders.parents.length === 0 || !isWithin(this.workspace, real)) return [real];
    return [real, ...this.#folders.parents.map((parent) => join(parent, relative(this.workspace, real)))];
  }

  /** Whether a real path is in the workspace or an added folder. */
  isOpen(real: string): boolean {
    if (this.isOwnData(real)) return false;
    if (isWithin(this.workspace, real)) return true;
    return this.#folders.additional.some((folder) => isWithin(this.#real(folder), real));
  }

  /** Timeloom's keys, logs and settings. A branch's folder is kept among them, but is not one of them. */
  isOwnData(real: string): boolean {
    const inBranchFolder = this.workspace !== this.#home && isWithin(this.#home, this.workspace);
    return isWithin(this.#home, real) && !(inBranchFolder && isWithin(this.workspace, real));
  }

  isProtected(path: string, real: string): boolean {
    if (this.isOwnData(real) || this.#hasProtectedName(path) || this.#hasProtectedName(real)) return true;
    return this.protectedPlaces.some((place) => isWithin(place, real));
  }

  /** Where the settings, plugins and git hooks that are in use really lie. */
  get protectedPlaces(): readonly string[] {
    this.#protectedPlaces ??= this.#findProtectedPlaces();
    return this.#protectedPlaces;
  }

  #findProtectedPlaces(): string[] {
    const linked = Object.entries(PROTECTED_LINKS).flatMap(([name, children]) => {
      const top = join(this.workspace, name);
      return existsSync(top) ? [top, ...children.map((child) => join(top, child))] : [];
    });
    const elsewhere = [join(this.#home, "settings.json"), join(this.#home, "plugins"), ...this.#folders.protected];
    const hooks = hooksPaths(this.workspace);
    // A hook or a plugin is often a link to a file that is kept in the project.
    const members = [...linked, ...elsewhere]
      .filter((place) => /\/(hooks|plugins)$/.test(place))
      .concat(hooks)
      .flatMap((folder) =>
        entriesIn(folder).flatMap((entry) => (entry.isSymbolicLink() ? [join(folder, entry.name)] : [])),
      );
    return [...linked, ...elsewhere, ...hooks, ...members, ...USER_GIT_SETTINGS].map((place) => this.#real(place));
  }

  /** The parent folder that holds `real`, unless the path is this branch's own. */
  parentHolding(real: string): string | undefined {
    if (isWithin(this.workspace, real)) return undefined;
    return this.#folders.parents.find((parent) => isWithin(parent, real));
  }

  /** The parent folder that a command spells out, in full or from `~`. */
  parentNamedIn(command: string): string | undefined {
    if (this.#folders.parents.length === 0) return undefined;
    const text = command
      .replace(/(?<![\w/])(~(?=\/)|"?\$HOME\b"?|"?\$\{HOME\}"?)/g, () => homedir())
      .replaceAll("\\ ", " ")
      .replaceAll(this.#folders.workspace, ".");
    return this.#folders.parents.find((parent) => {
      const pieces = text.split(parent);
      return pieces.slice(1).some((after, index) => {
        const before = pieces[index]?.slice(-4) ?? "";
        return /(^|[\s"'=:<>(|;&,`]|\s-\w|:\/\/)$/.test(before) && /^($|[/\s"':<>)|;&,`])/.test(after);
      });
    });
  }

  #hasProtectedName(path: string): boolean {
    const root = [this.workspace, this.#folders.workspace].find((folder) => isWithin(folder, path)) ?? "/";
    // macOS ignores case in names.
    const names = relative(root, path).toLowerCase().split("/");
    return names.some((name) => PROTECTED_NAMES.has(name));
  }

  #real(path: string): string {
    return realPath(resolve(this.workspace, expandHome(path)));
  }
}

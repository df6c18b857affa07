import { dirname, join } from "node:path";
import { IgnorePatterns } from "../../ignore-patterns.ts";
import { GENERATED_FOLDERS } from "../entries.ts";
import { findRepository, LIMIT_MB, type Repository, readOptional, repositoryAt } from "../git-files.ts";
import { GitIndex } from "../git-index.ts";

const BUILT_IN = GENERATED_FOLDERS.map((name) => `${name}/`).join("\n");

/** Git's view of the paths in one folder: the ignore files above it, and the repository that it is in. */
export class IgnoreScope {
  readonly #outer: IgnoreScope | undefined;
  readonly #prefix: string;
  readonly #patterns: string;
  readonly #repository: { prefix: string; index: GitIndex } | undefined;
  readonly #key: string;
  #matcher: IgnorePatterns | undefined;

  private constructor(outer: IgnoreScope | undefined, folder: string, patterns: string, repository?: Repository) {
    this.#prefix = join(folder, "/");
    this.#key = `${repository?.gitDir}\n${patterns}`;
    // The ignore files of an outer repository do not reach into a nested one.
    this.#outer = repository ? undefined : outer;
    this.#patterns = this.#outer ? patterns : `${BUILT_IN}\n${patterns}`;
    if (repository) this.#repository = { prefix: this.#prefix, index: new GitIndex(repository) };
    else if (outer) this.#repository = outer.#repository;
  }

  /** The scope that a tracked folder starts in. Its repository may begin further up. */
  static around(folder: string): IgnoreScope {
    const top = findRepository(folder)?.top ?? folder;
    const above: string[] = [];
    for (let at = folder; at !== top; at = dirname(at)) above.unshift(dirname(at));
    const plain = new IgnoreScope(undefined, folder, "");
    let scope = plain;
    for (const at of above) scope = scope.enter(at, [".git", ".gitignore"]);
    // A project inside an ignored folder is no part of that repository.
    return top !== folder && scope.ignores(folder, true) ? plain : scope;
  }

  /** The scope inside a folder that holds `names`. It is `previous` again if nothing has changed. */
  enter(folder: string, names: readonly string[], previous?: IgnoreScope): IgnoreScope {
    const repository = names.includes(".git") ? repositoryAt(folder) : undefined;
    const files = [
      ...(repository ? [join(repository.commonDir, "info", "exclude")] : []),
      ...(names.includes(".gitignore") ? [join(folder, ".gitignore")] : []),
    ];
    if (files.length === 0) return this;
    const text = files.map((file) => new TextDecoder().decode(readOptional(file, LIMIT_MB.ignore))).join("\n");
    // An unpacked archive may ignore all but its packaging. With no index to say what counts, that would leave nothing.
    const isTopWithoutGit = !repository && !this.#repository && this.#prefix === join(folder, "/");
    const patterns = isTopWithoutGit ? text.replace(/^\/?\*$/gm, "") : text;
    const scope = new IgnoreScope(this, folder, patterns, repository);
    return previous && scope.#equals(previous) ? previous : scope;
  }

  ignores(path: string, isFolder: boolean): boolean {
    this.#matcher ??= new IgnorePatterns(this.#patterns);
    const { ignored, unignored } = this.#matcher.test(path.slice(this.#prefix.length) + (isFolder ? "/" : ""));
    return ignored || (!unignored && (this.#outer?.ignores(path, isFolder) ?? false));
  }

  /** The names in a folder that git tracks, or that hold something it tracks. */
  trackedNames(folder: string): Set<string> {
    return this.#repository?.index.namesIn(folder.slice(this.#repository.prefix.length)) ?? new Set();
  }

  #equals(other: IgnoreScope): boolean {
    return this.#prefix === other.#prefix && this.#key === other.#key && this.#outer === other.#outer;
  }
}

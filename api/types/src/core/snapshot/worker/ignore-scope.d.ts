import { type Ignore } from "ignore";
export declare function matcherOf(patterns: string | readonly string[]): Ignore;
/** Git's view of the paths in one folder: the ignore files above it, and the repository that it is in. */
export declare class IgnoreScope {
  #private;
  private constructor();
  /** The scope that a tracked folder starts in. Its repository may begin further up. */
  static around(folder: string): IgnoreScope;
  /** The scope inside a folder that holds `names`. It is `previous` again if nothing has changed. */
  enter(folder: string, names: readonly string[], previous?: IgnoreScope): IgnoreScope;
  ignores(path: string, isFolder: boolean): boolean;
  /** The names in a folder that git tracks, or that hold something it tracks. */
  trackedNames(folder: string): Set<string>;
}

export type PathTest = (path: string) => boolean;
export interface PatternContext {
  workspace: string;
  /** What `/x` is relative to. */
  source: string;
  /** A deny or ask rule. Where a pattern can be read in two ways, it then covers both. */
  restricts: boolean;
}
/** Compiles a path specifier: `//absolute`, `~/home`, `/from-the-settings-source` or `relative`, in gitignore syntax. */
export declare function compilePathPattern(
  specifier: string,
  { workspace, source, restricts }: PatternContext,
): PathTest;

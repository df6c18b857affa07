import { homedir } from "node:os";
import { join } from "node:path";
import { IgnorePatterns } from "../ignore-patterns.ts";
import { isWithin, realPath, shownPath } from "./real-path.ts";

export type PathTest = (path: string) => boolean;

export interface PatternContext {
  workspace: string;
  /** What `/x` is relative to. */
  source: string;
  /** A deny or ask rule. Where a pattern can be read in two ways, it then covers both. */
  restricts: boolean;
}

/** Compiles a path specifier: `//absolute`, `~/home`, `/from-the-settings-source` or `relative`, in gitignore syntax. */
export function compilePathPattern(specifier: string, { workspace, source, restricts }: PatternContext): PathTest {
  if (specifier.startsWith("//")) return anchored("/", specifier.slice(2), restricts, true);
  if (specifier.startsWith("~/")) return anchored(homedir(), specifier.slice(2), restricts, true);
  if (specifier.startsWith("/")) {
    const roots = restricts ? [source, workspace, "/"] : [source];
    const tests = roots.map((root) => anchored(root, specifier.slice(1), restricts, restricts));
    return (path) => tests.some((test) => test(path));
  }
  // The project's own links must not widen what an allow rule covers.
  const fromWorkspace = anchored(workspace, specifier.replace(/^\.\//, ""), restricts, restricts);
  if (!/^(\*\*\/.*|[^/]+\/?)$/.test(specifier) || /^\.\.?\/?$/.test(specifier)) return fromWorkspace;

  // As in .gitignore, a bare name matches at any depth.
  const anyDepth = specifier.startsWith("**/") ? specifier : `**/${specifier}`;
  const inside = below(workspace, anyDepth, restricts);
  const outside = below("/", anyDepth, restricts);
  return (path) => fromWorkspace(path) || (isWithin(workspace, path) ? inside(path) : restricts && outside(path));
}

function anchored(root: string, pattern: string, restricts: boolean, followLinks: boolean): PathTest {
  const segments = pattern.split("/");
  const wild = segments.findIndex((segment) => /[*?[\\]/.test(segment));
  const fixed = wild < 0 ? segments : segments.slice(0, wild);
  const rest = segments.slice(fixed.length).join("/");
  const base = join(root, ...fixed);
  const bases = new Set(followLinks ? [base, realPath(base)] : [base]);
  const tests = [...bases].map((folder) => below(folder, rest, restricts));
  return (path) => tests.some((test) => test(path));
}

/** A search puts each path that it finds to every rule in turn. */
let lastFolded = { text: "", folded: "" };

function foldCase(text: string): string {
  if (text !== lastFolded.text) lastFolded = { text, folded: text.normalize().toLowerCase() };
  return lastFolded.folded;
}

function below(base: string, pattern: string, ignoreCase: boolean): PathTest {
  const fold = ignoreCase ? foldCase : (text: string): string => text;
  const folder = fold(base);
  if (pattern === "" || pattern === "**") return (path) => isWithin(folder, fold(path));
  const rule = new IgnorePatterns(fold(`/${pattern}`));
  return (path) => {
    const folded = fold(path);
    if (!rule.mightMatch(folded) || folded === folder || !isWithin(folder, folded)) return false;
    return rule.test(shownPath(folder, folded)).ignored;
  };
}

import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { trackedPath } from "../paths.ts";
import { describe, statOrEntry } from "./read-entry.ts";
import { Spelling } from "./spelling.ts";

const MAX_LINKS = 40;

/** Where a path really leads, in the names that its folders list, even if its end does not exist yet. */
export function followLinks(path: string, spelling = new Spelling(), budget = { links: MAX_LINKS }): string {
  if (dirname(path) === path) return path;
  const parent = followLinks(dirname(path), spelling, budget);
  const real = join(parent, spelling.of(parent, basename(path)));
  const stats = statOrEntry(real);
  const entry = "kind" in stats ? stats : describe(real, stats);
  if (entry.kind !== "link" || budget.links-- === 0) return real;
  return followLinks(isAbsolute(entry.target) ? entry.target : `${dirname(real)}/${entry.target}`, spelling, budget);
}

/** The tracked paths that a write to `path` may change: its missing parent folders, outermost first, and the file. */
export function writeTargets(folder: string, path: string): string[] {
  const spelling = new Spelling();
  const file = followLinks(resolve(folder, path), spelling);
  const targets = [file];
  for (let parent = dirname(file); isAbsent(parent); parent = dirname(parent)) targets.unshift(parent);
  const realFolder = followLinks(folder, spelling);
  return targets.map((target) => trackedPath(realFolder, target));
}

function isAbsent(path: string): boolean {
  const stats = statOrEntry(path);
  return "kind" in stats && stats.kind === "absent";
}

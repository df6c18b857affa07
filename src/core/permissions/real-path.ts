import { type Dirent, existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { hasCode } from "../errors.ts";

/** The kernel gives up at the same count. */
const MAX_LINKS = 40;

export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? homedir() + path.slice(1) : path;
}

export function isWithin(folder: string, path: string): boolean {
  const ends = path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/");
  return ends && path.slice(0, folder.length) === folder;
}

/**
 * Where an absolute path really leads, even if it, or the target of its link, does not exist yet.
 * A `..` is taken after the links before it, as the kernel takes it.
 */
export function realPath(path: string, linksLeft = MAX_LINKS): string {
  if (existsSync(path)) return realpathSync.native(path);
  const inRealFolder = join(realPath(dirname(path), linksLeft), basename(path));
  const target = linksLeft > 0 ? linkTarget(inRealFolder) : undefined;
  if (target === undefined) return inRealFolder;
  return realPath(isAbsolute(target) ? target : `${dirname(inRealFolder)}/${target}`, linksLeft - 1);
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch (error) {
    // What cannot be looked at cannot be opened either.
    if (hasCode(error, "ENOTDIR", "EACCES", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE")) return undefined;
    throw error;
  }
}

/** An absolute path as it is shown: relative if it is within `folder`. */
export function shownPath(folder: string, path: string): string {
  return isWithin(folder, path) ? path.slice(folder.length).replace(/^\//, "") || "." : path;
}

export function isFolder(path: string): boolean {
  return existsSync(`${path}/.`);
}

/** Nothing for what is not a folder, or is one that this user cannot list. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM")) return [];
    throw error;
  }
}

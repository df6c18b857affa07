import type { Entry, SnapshotRules } from "./types.ts";

export const ABSENT: Entry = { kind: "absent" };

export const MB = 1024 * 1024;

/** The limit for one object, and so for a file that a file tool touches. */
export const MAX_OBJECT_BYTES: number = 256 * MB;

export const DEFAULT_RULES: SnapshotRules = {
  exclude: [],
  maxFileBytes: 16 * MB,
  maxIgnoredFileBytes: MB,
  maxFiles: 200_000,
  maxBytes: 2048 * MB,
  watchFrom: 2000,
};

/** Folders that tools make and can make again. They are ignored with or without git, unless a .gitignore says not. */
export const GENERATED_FOLDERS: readonly string[] = [
  "node_modules",
  "bower_components",
  ".venv",
  "venv",
  "__pycache__",
  ".tox",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
  ".gradle",
  ".next",
  ".nuxt",
  ".turbo",
  ".terraform",
];

export function sameEntry(a: Entry, b: Entry): boolean {
  switch (a.kind) {
    case "file":
      return b.kind === "file" && a.hash === b.hash && a.mode === b.mode;
    case "link":
      return b.kind === "link" && a.target === b.target;
    case "folder":
      return b.kind === "folder" && a.mode === b.mode;
    case "absent":
      return b.kind === "absent";
    case "uncaptured":
      return b.kind === "uncaptured" && a.reason === b.reason && a.size === b.size && a.mtime === b.mtime;
  }
}

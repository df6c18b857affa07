import { join } from "node:path";
import { childPath } from "../paths.ts";
import { isCurrent, type Leaf, LiveFolder } from "./live-tree.ts";
import { statOrEntry } from "./read-entry.ts";

export function hasDrifted(leaf: Leaf, fullPath: string): boolean {
  const stats = statOrEntry(fullPath);
  return "kind" in stats || !isCurrent(leaf, stats);
}

/**
 * Checks, one path at a time, for what raises no event: a write through mmap or a hard link, and a path that git has
 * begun to track in an ignored folder. Each step gives the path if it needs another look.
 */
export function* audit(top: string, root: LiveFolder): Generator<string | undefined> {
  for (const folder of root.folders()) {
    const prefix = join(top, folder.path, "/");
    for (const [name, child] of folder.children) {
      let drifted = false;
      if (child.entry.kind === "uncaptured" && child.entry.size === undefined) {
        const tracked = [...(folder.scope?.trackedNames(prefix + name) ?? [])];
        drifted = tracked.some((inner) => !(child instanceof LiveFolder && child.children.has(inner)));
      } else if (child.entry.kind === "file" && !(child instanceof LiveFolder)) {
        drifted = hasDrifted(child, prefix + name);
      }
      yield drifted ? childPath(folder.path, name) : undefined;
    }
  }
}

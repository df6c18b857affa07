import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { unlessMissing } from "../errors.ts";
import { realPath } from "../permissions/real-path.ts";
import type { Unsubscribe } from "../signal.ts";

/** An editor saves in several steps, and the file may be empty or missing between them. */
const SETTLE_MS = 50;

/** A file that is a link, as into a repository of dotfiles, changes where the link leads. */
function namesByFolder(files: readonly string[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const path of files.flatMap((file) => [file, dirname(file), realPath(file)])) {
    names.getOrInsert(dirname(path), new Set()).add(basename(path));
  }
  return names;
}

/**
 * Calls `onChange` when one of `files` is written, replaced, created or removed. Folders are watched instead of the
 * files, as is each folder's parent, so that a `.timeloom` folder that appears later is noticed.
 */
export function watchFiles(
  files: readonly string[],
  onChange: () => void,
  onError: (error: unknown) => void,
): Unsubscribe {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  function noticed(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      stop();
      start();
      onChange();
    }, SETTLE_MS).unref();
  }

  function start(): void {
    for (const [folder, names] of namesByFolder(files)) {
      try {
        const watcher = unlessMissing(() => watch(folder, { persistent: false }));
        watcher?.on("change", (_, name) => names.has(String(name)) && noticed()).on("error", onError);
        if (watcher) watchers.push(watcher);
      } catch (error) {
        onError(error);
      }
    }
  }

  start();
  return stop;
}

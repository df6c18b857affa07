import { realpathSync } from "node:fs";
import { join } from "node:path";
import { t } from "../i18n.ts";
import { entriesIn, isFolder } from "../permissions/real-path.ts";

const MAX_ENTRIES = 5000;

/**
 * The Markdown files below `folder`, by their sorted relative paths. Links are followed, but to no folder twice.
 * A link in a stranger's clone can lead to the whole disk, so a folder that holds too much is left out and reported.
 */
export function markdownFilesIn(folder: string, report: (message: string) => void): string[] {
  const files: string[] = [];
  const entered = new Set<string>();
  const queue = isFolder(folder) ? [""] : [];
  let entries = 0;
  for (const inner of queue) {
    const real = realpathSync(join(folder, inner));
    if (entered.has(real)) continue;
    entered.add(real);
    for (const { name } of entriesIn(real).filter(({ name }) => !name.startsWith("."))) {
      if (++entries > MAX_ENTRIES) {
        report(
          t(
            `${folder} was not loaded: it holds more than ${MAX_ENTRIES} files and folders.`,
            `未加载 ${folder}：其中的文件和文件夹超过 ${MAX_ENTRIES} 个。`,
          ),
        );
        return [];
      }
      if (isFolder(join(real, name))) queue.push(join(inner, name));
      else if (/\.md$/i.test(name)) files.push(join(inner, name));
    }
  }
  return files.sort();
}

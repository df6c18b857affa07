import { basename, join } from "node:path";
import { packageRoot } from "../install.ts";
import { entriesIn } from "../permissions/real-path.ts";

/** What the `theme` setting can name: "auto", the package's themes and the user's own. */
export function themeNames(home: string): string[] {
  const files = [join(packageRoot, "config", "themes"), join(home, "themes")].flatMap(entriesIn);
  const names = files.filter(({ name }) => name.endsWith(".json")).map(({ name }) => basename(name, ".json"));
  return [...new Set(["auto", ...names])];
}

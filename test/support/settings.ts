import { join } from "node:path";
import { openSettings, type SettingsFlags } from "../../src/core/config/store.ts";
import { type Files, tempFolder } from "./folders.ts";

/** A scratch machine: `files` are named "home/…" (Timeloom's), "project/…" or ".claude/…" (the user's). */
export function settingsFixture(files: Record<string, Files[string] | object> = {}) {
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  ]);
  const folder = tempFolder({ "home/.keep": "", "project/.keep": "", ...Object.fromEntries(texts) });
  const home = join(folder, "home");
  const root = join(folder, "project");
  const open = (flags: SettingsFlags = {}, env: NodeJS.ProcessEnv = {}) =>
    openSettings({ home, project: { root }, flags, env: { HOME: folder, ...env } });
  return { folder, home, root, open };
}

import { openSettings, type SettingsStore } from "../core/config/store.ts";
import { chooseLanguage } from "../core/i18n.ts";
import type { Cli } from "./context.ts";

/** This folder's settings, for a subcommand that must not run any plugin. */
export function settingsOnly({ home, cwd, env }: Cli): SettingsStore {
  const settings = openSettings({ home, project: { root: cwd }, env });
  chooseLanguage(settings.current.language, env);
  return settings;
}

import { untrustedNotice } from "../core/config/ask-trust.ts";
import { openSettings, type SettingsStore } from "../core/config/store.ts";
import { UserError } from "../core/errors.ts";
import { chooseLanguage } from "../core/i18n.ts";
import type { Cli } from "./context.ts";

/** This folder's settings, for a subcommand that must not run any plugin. */
export function settingsOnly({ home, cwd, env }: Cli): SettingsStore {
  const settings = openSettings({ home, project: { root: cwd }, env });
  chooseLanguage(settings.current.language, env);
  return settings;
}

/** For a subcommand that shows settings, which says what is missing from them for lack of trust. */
export function settingsToRead(cli: Cli): SettingsStore {
  const settings = settingsOnly(cli);
  const untrusted = untrustedNotice(settings);
  if (untrusted) cli.warn(untrusted);
  return settings;
}

/** Follows the `language` setting where no runtime will, or before it opens. */
export function adoptLanguage(cli: Cli): void {
  try {
    settingsOnly(cli);
  } catch (error) {
    // Broken settings leave the locale's language. A command that needs them reports them.
    if (!(error instanceof UserError)) throw error;
  }
}

export type Language = "en" | "zh";

/** Text that is declared before the language is known, such as a command's title. */
export type Label = string | Readonly<Record<Language, string>>;

let current: Language = "en";

export function language(): Language {
  return current;
}

/** Chooses the language of every message: the setting, or with "auto" the locale. */
export function chooseLanguage(setting: Language | "auto", env: NodeJS.ProcessEnv): void {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || "";
  current = setting !== "auto" ? setting : locale.startsWith("zh") ? "zh" : "en";
}

/** A message for the user. Both wordings stand side by side, so neither can go missing or stale alone. */
export function t(en: string, zh: string): string {
  return current === "zh" ? zh : en;
}

export function labelText(label: Label): string {
  return typeof label === "string" ? label : label[current];
}

/** An English count with its noun: "1 file", "3 files". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

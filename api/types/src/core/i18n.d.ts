export type Language = "en" | "zh";
/** Text that is declared before the language is known, such as a command's title. */
export type Label = string | Readonly<Record<Language, string>>;
export declare function language(): Language;
/** Chooses the language of every message: the setting, or with "auto" the locale. */
export declare function chooseLanguage(setting: Language | "auto", env: NodeJS.ProcessEnv): void;
/** A message for the user. Both wordings stand side by side, so neither can go missing or stale alone. */
export declare function t(en: string, zh: string): string;
export declare function labelText(label: Label): string;
/** An English count with its noun: "1 file", "3 files". */
export declare function plural(count: number, noun: string, nouns?: string): string;

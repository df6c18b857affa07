import { describeError } from "../../core/errors.ts";
import { keyConflicts } from "../input/conflicts.ts";
import { type Background, backgroundOf } from "../terminal/background.ts";
import { BUILT_IN_THEMES, loadTheme, type Theme } from "../theme/theme.ts";
import type { Shell } from "./shell.ts";

/** Keeps the looks in step with the settings, and reports each mistake in a theme or a key binding once. */
export class Preferences {
  readonly #shell: Shell;
  #theme: Theme = BUILT_IN_THEMES.dark;
  #background: Background = "dark";
  #applied = "";
  #themeProblem = "";
  #conflicts: readonly string[] = [];

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** A theme that cannot be read leaves the one before it in place. */
  applyLooks(): void {
    const { runtime, display } = this.#shell;
    const { theme, ui, language } = runtime.settings.current;
    try {
      this.#theme = loadTheme(theme, runtime.home, this.#background);
      this.#themeProblem = "";
    } catch (error) {
      const problem = describeError(error);
      if (problem !== this.#themeProblem) this.#shell.notify(problem, "warning");
      this.#themeProblem = problem;
    }
    const looks = JSON.stringify([this.#theme, ui, language]);
    if (looks !== this.#applied) display.configure(ui, this.#theme);
    this.#applied = looks;
  }

  /** The terminal has answered a query. */
  heard(reply: string): void {
    this.#background = backgroundOf(reply) ?? this.#background;
    this.applyLooks();
  }

  reportConflicts(): void {
    const conflicts = keyConflicts(this.#shell.table, this.#shell.runtime.settings.current);
    const fresh = conflicts.filter((conflict) => !this.#conflicts.includes(conflict));
    this.#conflicts = conflicts;
    if (fresh.length > 0) this.#shell.notify(fresh.join("\n"), "warning");
  }
}

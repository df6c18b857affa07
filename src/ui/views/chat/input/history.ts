import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../../../../core/errors.ts";
import { replacePrivateFile } from "../../../../core/private-file.ts";
import { parseJson } from "../../../../core/session/log-format.ts";
import { Draft } from "../../../widgets/editor/draft.ts";

/** The file is cut back to this once it holds twice as much. */
const KEPT = { entries: 1000, characters: 8_000_000 };

/** What was sent or cleared in one project, shared by its panes and processes. The file is read only when asked. */
export class History {
  readonly #file: string;
  /** What the disk would not take. It can still be recalled until the program ends. */
  readonly #unsaved: Draft[] = [];
  /** The file's bytes less its characters, when last read. Without it, Chinese text would be read at every prompt. */
  #extraBytes = 0;

  constructor(dataDir: string) {
    this.#file = join(dataDir, "history.jsonl");
  }

  add(draft: Draft): void {
    try {
      // The newline comes first, so that a line torn by a crash does not take this one with it.
      appendFileSync(this.#file, `\n${JSON.stringify(draft)}`, { mode: 0o600 });
    } catch (error) {
      this.#unsaved.push(draft);
      throw error;
    }
    // Large pastes would otherwise pile up until the file is too big to read.
    if (statSync(this.#file).size - this.#extraBytes > 2 * KEPT.characters) this.#lines();
  }

  /** Newest first, each text once. */
  read(): Draft[] {
    const stored = this.#lines().filter(Boolean).map(parseJson);
    const seen = new Set<string>();
    return [...stored.filter((entry) => v.is(Draft, entry)), ...this.#unsaved]
      .reverse()
      .filter(({ text }) => !seen.has(text) && seen.add(text));
  }

  #lines(): string[] {
    const whole = unlessMissing(() => readFileSync(this.#file, "utf8")) ?? "";
    const lines = whole.split("\n");
    const full = lines.length > 2 * KEPT.entries || whole.length > 2 * KEPT.characters;
    if (full) this.#cutBack(lines);
    this.#extraBytes = full ? 0 : Buffer.byteLength(whole) - whole.length;
    return lines;
  }

  #cutBack(lines: string[]): void {
    const kept: string[] = [];
    let characters = 0;
    for (const line of lines.slice(-KEPT.entries).reverse()) {
      characters += line.length;
      if (characters > KEPT.characters && kept.length > 0) break;
      kept.unshift(line);
    }
    if (kept.length < lines.length) replacePrivateFile(this.#file, kept.join("\n"));
  }
}

/** Steps through history with Up and Down. The draft, and edits to recalled entries, are there on the way back. */
export class HistoryWalk {
  readonly #entries: Draft[];
  #index = 0;

  constructor(history: History, draft: Draft) {
    this.#entries = [draft, ...history.read().filter(({ text }) => text !== draft.text)];
  }

  /** What was being written when the walk began, unless that is what the input shows now. */
  get setAside(): Draft | undefined {
    return this.#index > 0 ? this.#entries[0] : undefined;
  }

  step(by: 1 | -1, current: Draft): Draft | undefined {
    const next = this.#entries[this.#index + by];
    if (!next) return undefined;
    this.#entries[this.#index] = current;
    this.#index += by;
    return next;
  }
}

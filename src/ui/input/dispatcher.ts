import type { KeyLayer } from "../component.ts";
import type { InputEvent, KeyEvent } from "../terminal/events.ts";
import { type Binding, type Keymap, startsWith } from "./keymap.ts";

/** How soon the next key must follow, where the first one means something by itself. */
const SEQUENCE_MS = 800;

/** What a Chinese input method sends for these keys. A sequence takes either. */
const PUNCTUATION: Readonly<Record<string, string>> = {
  "“": '"',
  "”": '"',
  "：": ":",
  "？": "?",
  "，": ",",
  "【": "[",
  "！": "!",
  "％": "%",
  "｜": "|",
  "「": "{",
  "」": "}",
  "｛": "{",
  "｝": "}",
};

export interface KeyTarget {
  keymap: Keymap;
  /** Innermost first. */
  layers: readonly KeyLayer[];
  /** What runs the command now, or undefined if it cannot run. */
  handler(command: string): (() => void) | undefined;
}

interface Pending {
  keys: readonly string[];
  candidates: readonly Binding[];
  /** Undefined after a key such as the prefix, which does nothing but wait for the next. */
  expires: number | undefined;
}

/** Decides who gets each key. It remembers only the sequence that has been begun, and needs no timer. */
export class KeyDispatcher {
  readonly #repeats: (command: string) => boolean;
  #pending: Pending | undefined;

  /** The last key of a command that `repeats` can be pressed again without the prefix. */
  constructor(repeats: (command: string) => boolean) {
    this.#repeats = repeats;
  }

  /** The keys that wait for another, and the bindings that they can still become. */
  get waiting(): Pick<Pending, "keys" | "candidates"> | undefined {
    return this.#pending?.expires === undefined ? this.#pending : undefined;
  }

  cancel(): void {
    this.#pending = undefined;
  }

  /** The texts of the keys, from `from` on, that can only be typed: no binding has a use for them. */
  plainRun(events: readonly InputEvent[], from: number, { keymap, layers }: KeyTarget): string[] {
    if (this.#pending) return [];
    const bound = new Set(layers.flatMap((layer) => keymap.inLayer(layer).map(({ keys }) => keys[0])));
    const texts: string[] = [];
    for (
      let key = events[from];
      key?.kind === "key" && key.text && !bound.has(key.name);
      key = events[from + texts.length]
    ) {
      texts.push(key.text);
    }
    return texts;
  }

  press(key: KeyEvent, target: KeyTarget, now = performance.now()): void {
    const pending = this.#pending;
    this.#pending = undefined;
    if (pending && now <= (pending.expires ?? now)) {
      if (this.#continue(pending, key, target, now) || pending.expires === undefined) return;
    }
    this.#begin(key, target, now);
  }

  #begin(key: KeyEvent, target: KeyTarget, now: number): void {
    const keys = [key.name];
    const longer: Binding[] = [];
    let run: (() => void) | undefined;
    for (const layer of target.layers) {
      const matching = target.keymap.inLayer(layer).filter((binding) => binding.keys[0] === key.name);
      longer.push(...matching.filter((binding) => binding.keys.length > 1));
      // The prefix always reaches the panes, whatever else it is bound to.
      if (key.name === target.keymap.prefix) continue;
      const { text } = key;
      run = firstRunnable(matching, 1, target)?.run;
      if (!run && text && layer.type) run = () => layer.type?.(text);
      if (run) break;
    }
    if (longer.length > 0) {
      // A key that also begins a sequence acts at once: Esc interrupts without waiting to see if Esc follows.
      const brief = run || key.text || key.name === "escape";
      this.#pending = { keys, candidates: longer, expires: brief ? now + SEQUENCE_MS : undefined };
    }
    run?.();
  }

  #continue(pending: Pending, key: KeyEvent, target: KeyTarget, now: number): boolean {
    const keys = [...pending.keys, PUNCTUATION[key.name] ?? key.name];
    const matching = pending.candidates.filter(
      (binding) => startsWith(binding.keys, keys) && target.layers.some(({ context }) => context === binding.context),
    );
    const complete = firstRunnable(matching, keys.length, target);
    const longer = matching.filter((binding) => binding.keys.length > keys.length);
    if (longer.length > 0) {
      this.#pending = {
        keys,
        candidates: longer,
        expires: complete || pending.expires ? now + SEQUENCE_MS : undefined,
      };
    } else if (complete && this.#repeats(complete.command) && !key.text) {
      const candidates = pending.candidates.filter(({ command }) => this.#repeats(command));
      this.#pending = { keys: pending.keys, candidates, expires: now + SEQUENCE_MS };
    }
    complete?.run();
    return complete !== undefined || longer.length > 0;
  }
}

function firstRunnable(
  bindings: readonly Binding[],
  length: number,
  target: KeyTarget,
): { command: string; run: () => void } | undefined {
  for (const { keys, command } of bindings) {
    const run = keys.length === length && target.handler(command);
    if (run) return { command, run };
  }
  return undefined;
}

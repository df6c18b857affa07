import type { KeyEvent } from "./events.ts";

// The modifier bits that xterm and kitty share. Those above them are lock keys, which do not count.
export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;
export const SUPER = 8;

const BY_FINAL: Readonly<Record<string, string>> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  F: "end",
  H: "home",
  P: "f1",
  Q: "f2",
  R: "f3",
  S: "f4",
};

const FUNCTION_KEYS = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
const BY_TILDE: ReadonlyMap<number, string> = new Map([
  ...numbered(1, ["home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"]),
  ...FUNCTION_KEYS.map((code, index): [number, string] => [code, `f${index + 1}`]),
]);

const KITTY_KEYPAD = 57399;
const KITTY_KEYPAD_TEXT = "0123456789./*-+\r=,";
const BY_CODE: ReadonlyMap<number, string> = new Map([
  [8, "backspace"],
  [9, "tab"],
  [13, "enter"],
  [27, "escape"],
  [32, "space"],
  [127, "backspace"],
  ...numbered(57417, ["left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete"]),
]);

/** Without an extended protocol these are the same bytes, and fingers expect them to stay the same keys. */
const SAME_KEY: Readonly<Record<string, string>> = {
  "ctrl+h": "backspace",
  "ctrl+i": "tab",
  "ctrl+m": "enter",
  "ctrl+[": "escape",
  "ctrl+-": "ctrl+_",
  "ctrl+/": "ctrl+_",
};

// modifyOtherKeys names no base key, so shortcuts on the standard Cyrillic layout are found by position.
const CYRILLIC_KEYS = "йцукенгшщзхъфывапролджэячсмитьбюі";
const LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.s";

export const NAMED_KEYS: ReadonlySet<string> = new Set([
  ...Object.values(BY_FINAL),
  ...BY_TILDE.values(),
  ...BY_CODE.values(),
]);

function numbered(first: number, names: readonly string[]): [number, string][] {
  return names.map((name, index) => [first + index, name]);
}

/** The one spelling of a key with its modifiers. */
export function keyName(key: string, modifiers: number): string {
  const lower = key.toLowerCase();
  if (!NAMED_KEYS.has(key)) {
    const capital = lower !== key || (modifiers & SHIFT && key.toUpperCase() !== key);
    if ((modifiers & ~SHIFT) === 0) return capital ? key.toUpperCase() : key;
    modifiers = capital ? modifiers | SHIFT : modifiers & ~SHIFT;
  }
  const held = (bit: number, name: string): string => (modifiers & bit ? `${name}+` : "");
  const name = held(CTRL, "ctrl") + held(ALT, "alt") + held(SHIFT, "shift") + held(SUPER, "super") + lower;
  return Object.hasOwn(SAME_KEY, name) ? (SAME_KEY[name] ?? name) : name;
}

function namedKey(key: string | undefined, modifiers: number): KeyEvent | undefined {
  if (key === "space" && (modifiers & ~SHIFT) === 0) return { kind: "key", name: key, text: " " };
  return key === undefined ? undefined : { kind: "key", name: keyName(key, modifiers) };
}

/** The key of a Unicode code point. kitty also reports it shifted, and what it is on a US layout. */
export function keyOfCode(code: number, modifiers: number, shifted?: number, base?: number): KeyEvent | undefined {
  if (BY_CODE.has(code)) return namedKey(BY_CODE.get(code), modifiers);
  if (code < 0x20) return keyOfCode(code === 0 ? 0x20 : code + (code <= 26 ? 0x60 : 0x40), modifiers | CTRL);
  const shortcut = (modifiers & ~SHIFT) !== 0;
  const meant = (shortcut && code > 0x7f && base) || (modifiers & SHIFT && shifted) || code;
  if (meant > 0x10ffff) return undefined;
  const character = String.fromCodePoint(meant);
  if (/[\p{Cc}\p{Cs}]/u.test(character)) return undefined;
  if (shortcut) {
    const latin = LATIN_KEYS[CYRILLIC_KEYS.indexOf(character.toLowerCase())];
    return { kind: "key", name: keyName(latin ?? character, modifiers) };
  }
  const text = modifiers & SHIFT ? keyName(character, modifiers) : character;
  return { kind: "key", name: text, text };
}

/** The key of a CSI or SS3 sequence, given its parameters and final character. */
export function keyOfSequence(parameters: string, final: string): KeyEvent | undefined {
  if (!/^[\d:;]*$/.test(parameters)) return undefined;
  const [first = [], second = [], third = []] = parameters.split(";").map((field) => field.split(":").map(Number));
  const [code = 0, shifted, base] = first;
  const [mask = 1, eventType] = second;
  const released = eventType === 3;
  if (released) return undefined;
  const modifiers = Math.max(0, mask - 1) & (SHIFT | ALT | CTRL | SUPER);
  if (final === "Z") return namedKey("tab", modifiers | SHIFT);
  if (final === "~" && code === 27) return third[0] ? keyOfCode(third[0], modifiers) : undefined;
  if (final === "~") return namedKey(BY_TILDE.get(code), modifiers);
  if (final !== "u") return namedKey(BY_FINAL[final], modifiers);
  const keypad = KITTY_KEYPAD_TEXT.codePointAt(code - KITTY_KEYPAD);
  // The rest of kitty's private range are keys such as Caps Lock and Volume Up.
  const silent = code === 0 || (code >= 0xe000 && code <= 0xf8ff && !keypad && !BY_CODE.has(code));
  return silent ? undefined : keyOfCode(keypad ?? code, modifiers, shifted, base);
}

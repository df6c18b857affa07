import { ALT, CTRL, keyName, NAMED_KEYS, SHIFT, SUPER } from "../terminal/key-names.ts";
import { glyphs } from "../theme/glyphs.ts";

const MODIFIERS = new Map(
  Object.entries({
    ctrl: CTRL,
    control: CTRL,
    alt: ALT,
    meta: ALT,
    option: ALT,
    shift: SHIFT,
    super: SUPER,
    cmd: SUPER,
  }),
);
const SYNONYMS = new Map(
  Object.entries({ esc: "escape", return: "enter", del: "delete", pgup: "pageup", pgdn: "pagedown" }),
);
const SHORT_NAMES = new Map(Object.entries({ escape: "Esc", pageup: "PgUp", pagedown: "PgDn", delete: "Del" }));

/** Splits at each plus sign but a last one, which is the key itself. */
function partsOf(key: string): string[] {
  return key.split(/\+(?=.)/);
}

/** One key as the decoder names it, or undefined if it is no key. "Ctrl+O" means "ctrl+o". */
export function parseKey(written: string): string | undefined {
  const parts = partsOf(written);
  const last = parts.pop() ?? "";
  let modifiers = 0;
  for (const part of parts) {
    const bit = MODIFIERS.get(part.toLowerCase());
    if (!bit) return undefined;
    modifiers |= bit;
  }
  const lower = last.toLowerCase();
  if ([...last].length === 1) return keyName(modifiers === 0 ? last : lower, modifiers);
  const named = SYNONYMS.get(lower) ?? lower;
  return NAMED_KEYS.has(named) ? keyName(named, modifiers) : undefined;
}

/** A sequence such as "escape escape" or "prefix %", or undefined if a part of it is no key. */
export function parseKeys(written: string, prefix: string): string[] | undefined {
  const keys = written
    .trim()
    .split(/\s+/)
    .map((key) => (key === "prefix" ? prefix : parseKey(key)));
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

function showPart(part: string): string {
  if (part === "up" || part === "down" || part === "left" || part === "right") {
    if (glyphs.up !== "^") return glyphs[part];
  }
  return SHORT_NAMES.get(part) ?? part.charAt(0).toUpperCase() + part.slice(1);
}

/** Keys as they are shown: "Ctrl+X z". */
export function showKeys(keys: readonly string[]): string {
  return keys.map((key) => ([...key].length === 1 ? key : partsOf(key).map(showPart).join("+"))).join(" ");
}

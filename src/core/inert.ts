import { unicodeEscape } from "./unicode-escape.ts";

/** The text with every control character that could drive a terminal spelled out, in a way that keeps JSON valid. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]|\r(?!\n)/gu, unicodeEscape);
}

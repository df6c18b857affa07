/** The looks that a theme defines. */
export const STYLE_NAMES = [
  // The tones of the plugin API.
  "muted",
  "accent",
  "success",
  "warning",
  "error",
  "added",
  "removed",
  "heading",
  // The frame. `selected` is the current row of a focused list, `selection` is text picked with the mouse.
  "faint",
  "border",
  "borderFocused",
  "key",
  "badge",
  "selected",
  "selectedBlurred",
  "selection",
  "match",
  // The transcript. `prompt` is the band behind the user's own messages.
  "prompt",
  "thinking",
  "link",
  "code",
  "quote",
  // Backgrounds in diffs, to combine with syntax colours.
  "addedLine",
  "removedLine",
  "addedWord",
  "removedWord",
  // Syntax.
  "keyword",
  "string",
  "number",
  "comment",
  "function",
  "type",
  "property",
] as const;

export type StyleName = (typeof STYLE_NAMES)[number];
type Attribute = "bold" | "dim" | "italic" | "underline" | "inverse" | "strike";

/** One name or several with spaces between, such as "accent bold". Later names are laid over earlier ones. */
export type Style = StyleName | Attribute | `${StyleName | Attribute} ${string}`;

export function mixStyles(under: Style | undefined, over: Style | undefined): Style | undefined {
  if (!under || !over) return under ?? over;
  const names: string = over;
  return `${under} ${names}`;
}

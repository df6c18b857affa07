import { basename, join } from "node:path";
import * as v from "valibot";
import ansi from "../../../config/themes/ansi.json" with { type: "json" };
import dark from "../../../config/themes/dark.json" with { type: "json" };
import highContrast from "../../../config/themes/high-contrast.json" with { type: "json" };
import light from "../../../config/themes/light.json" with { type: "json" };
import mono from "../../../config/themes/mono.json" with { type: "json" };
import { readDocument } from "../../core/config/document.ts";
import { findMistakes } from "../../core/config/mistakes.ts";
import { didYouMean } from "../../core/config/near-miss.ts";
import { themeNames } from "../../core/config/theme-names.ts";
import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Background } from "../terminal/background.ts";
import { STYLE_NAMES, type StyleName } from "./styles.ts";

const Shade = v.union([
  v.pipe(v.string(), v.regex(/^#[\da-fA-F]{6}$/)),
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(255)),
]);
/** "#rrggbb", a number of the 256-colour palette, or a list of which the first that the terminal can show is used. */
const Colour = v.union([Shade, v.array(Shade)]);
const flag = v.boolean();
const Look = v.partial(
  v.strictObject({
    fg: Colour,
    bg: Colour,
    bold: flag,
    dim: flag,
    italic: flag,
    underline: flag,
    inverse: flag,
    strike: flag,
  }),
);

export type Colour = v.InferOutput<typeof Colour>;
export type Look = v.InferOutput<typeof Look>;
export type Theme = Partial<Record<StyleName, Look | undefined>>;

export const BUILT_IN_THEMES = {
  dark: dark.styles,
  light: light.styles,
  "high-contrast": highContrast.styles,
  ansi: { ...mono.styles, ...ansi.styles },
  mono: mono.styles,
} satisfies Record<string, Theme>;

const builtIn = new Map<string, Theme>(Object.entries(BUILT_IN_THEMES));

/** A built-in theme, or the user's `themes/<name>.json` laid over the one that it extends. "auto" suits `background`. */
export function loadTheme(name: string, home: string, background: Background = "dark"): Theme {
  if (name === "auto") return loadTheme(background, home);
  const file = join(home, "themes", `${basename(name)}.json`);
  const document = readDocument(file);
  if (!document) return builtIn.get(name) ?? unknownTheme(name, home);
  const schema = v.strictObject({
    extends: v.optional(v.picklist([...builtIn.keys()]), builtIn.has(name) ? name : "dark"),
    styles: v.strictObject(v.entriesFromList(STYLE_NAMES, v.optional(Look))),
  });
  const [mistake] = findMistakes(schema, document.data);
  if (mistake) throw new UserError(`${document.locate(mistake.path)}: ${mistake.message}`);
  const own = v.parse(schema, document.data);
  return { ...builtIn.get(own.extends), ...own.styles };
}

function unknownTheme(name: string, home: string): never {
  const names = themeNames(home);
  throw new UserError(
    t(`There is no theme "${name}".`, `没有名为“${name}”的主题。`) + didYouMean(name, names),
    t(`Choose one of: ${names.join(", ")}.`, `可选：${names.join("、")}。`),
  );
}

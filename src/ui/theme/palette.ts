import { WriteStream } from "node:tty";
import type { Style } from "./styles.ts";
import { BUILT_IN_THEMES, type Colour, type Look, type Theme } from "./theme.ts";

const ATTRIBUTES = [
  ["bold", 1],
  ["dim", 2],
  ["italic", 3],
  ["underline", 4],
  ["inverse", 7],
  ["strike", 9],
] as const;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** Bits of colour that a terminal with this environment shows: 1, 4, 8 or 24. */
export function colourDepth(env: NodeJS.ProcessEnv): number {
  // Node looks at TMUX and CI before what the terminal says of itself.
  const { TMUX, CI, ...own } = env;
  const depth = WriteStream.prototype.getColorDepth(own);
  const modern = TMUX || /256color|kitty|ghostty|alacritty|foot|wezterm/.test(env.TERM ?? "");
  return modern && !env.NO_COLOR && !env.FORCE_COLOR ? Math.max(8, depth) : depth;
}

function channels(hex: string): number[] {
  return [...Buffer.from(hex.slice(1), "hex")];
}

/** The nearest of the 256 colours, leaving out the first 16, which every terminal shows differently. */
function nearestIndex(hex: string): number {
  const rgb = channels(hex);
  const distance = (other: number[]): number =>
    rgb.reduce((sum, value, at) => sum + (value - (other[at] ?? 0)) ** 2, 0);
  const steps = rgb.map((value) => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40))));
  const greyStep = Math.min(23, Math.max(0, Math.round((rgb.reduce((sum, value) => sum + value) / 3 - 8) / 10)));
  const grey = rgb.map(() => 8 + greyStep * 10);
  if (distance(grey) < distance(steps.map((step) => CUBE_LEVELS[step] ?? 0))) return 232 + greyStep;
  return 16 + steps.reduce((index, step) => index * 6 + step);
}

/** A theme on one terminal: gives each style the number that cells hold, and each number its escape sequence. */
export class Palette {
  readonly #looks: ReadonlyMap<string, Look | undefined>;
  readonly #depth: number;
  readonly #attributes = new Map<Style | undefined, number>([[undefined, 0]]);
  readonly #sequences = ["\x1b[m"];

  constructor(theme: Theme, depth: number) {
    // With few colours, backgrounds such as the selected row's have to become attributes.
    const usable = depth >= 8 || theme === BUILT_IN_THEMES.mono ? theme : BUILT_IN_THEMES[depth >= 4 ? "ansi" : "mono"];
    const attributes = ATTRIBUTES.map(([name]): [string, Look] => [name, { [name]: true }]);
    this.#looks = new Map([...Object.entries(usable), ...attributes]);
    this.#depth = depth;
  }

  attribute(style: Style | undefined): number {
    const known = this.#attributes.get(style);
    if (known !== undefined) return known;
    const look: Look = Object.assign({}, ...(style ?? "").split(" ").map((name) => this.#looks.get(name)));
    const codes = [
      ...ATTRIBUTES.filter(([name]) => look[name]).map(([, code]) => code),
      ...this.#colour(look.fg, 30),
      ...this.#colour(look.bg, 40),
    ];
    const attribute = codes.length === 0 ? 0 : this.#sequences.push(`\x1b[0;${codes.join(";")}m`) - 1;
    this.#attributes.set(style, attribute);
    return attribute;
  }

  sequence(attribute: number): string {
    return this.#sequences[attribute] ?? "\x1b[m";
  }

  #colour(colour: Colour | undefined, base: 30 | 40): number[] {
    const shades = [colour ?? []].flat();
    const shade = shades.find((one) => this.#depth >= 24 || typeof one === "number") ?? shades[0];
    if (shade === undefined) return [];
    if (typeof shade === "string") {
      return this.#depth >= 24 ? [base + 8, 2, ...channels(shade)] : [base + 8, 5, nearestIndex(shade)];
    }
    return shade < 8 ? [base + shade] : shade < 16 ? [base + 52 + shade] : [base + 8, 5, shade];
  }
}

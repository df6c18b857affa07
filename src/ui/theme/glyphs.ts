const UNICODE = {
  horizontal: "─",
  vertical: "│",
  topLeft: "╭",
  topRight: "╮",
  bottomLeft: "╰",
  bottomRight: "╯",
  teeDown: "┬",
  teeUp: "┴",
  teeRight: "├",
  teeLeft: "┤",
  cross: "┼",
  lastBranch: "└",
  bar: "▎",
  thumb: "┃",
  ellipsis: "…",
  dot: "·",
  bullet: "•",
  filled: "●",
  hollow: "○",
  waiting: "◆",
  done: "✓",
  failed: "✗",
  pointer: "›",
  expanded: "▾",
  collapsed: "▸",
  up: "↑",
  down: "↓",
  left: "←",
  right: "→",
  star: "★",
  back: "↶",
  spinner: "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏",
};

const ASCII: typeof UNICODE = {
  horizontal: "-",
  vertical: "|",
  topLeft: "+",
  topRight: "+",
  bottomLeft: "+",
  bottomRight: "+",
  teeDown: "+",
  teeUp: "+",
  teeRight: "|",
  teeLeft: "|",
  cross: "+",
  lastBranch: "`",
  bar: "|",
  thumb: "#",
  ellipsis: "~",
  dot: "-",
  bullet: "*",
  filled: "*",
  hollow: "o",
  waiting: "!",
  done: "+",
  failed: "x",
  pointer: ">",
  expanded: "v",
  collapsed: ">",
  up: "^",
  down: "v",
  left: "<",
  right: ">",
  star: "*",
  back: "<",
  spinner: "|/-\\",
};

/** The symbols of the interface, each one cell wide. Read them while drawing, since a setting swaps them. */
export const glyphs: Readonly<typeof UNICODE> = { ...UNICODE };

const IN_ASCII = new Map(Object.values(UNICODE).map((symbol, index) => [symbol, Object.values(ASCII)[index]]));

/** Plugins write their marks, as in "✓ passed", in Unicode. This gives the mark that the settings ask for. */
export function withOwnMark(text: string): string {
  if (glyphs.done === UNICODE.done || (text.length > 1 && text[1] !== " ")) return text;
  const mark = IN_ASCII.get(text.charAt(0));
  return mark ? mark + text.slice(1) : text;
}

export function useAsciiGlyphs(ascii: boolean): void {
  Object.assign(glyphs, ascii ? ASCII : UNICODE);
}

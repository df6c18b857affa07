import { BLANK_LINE, type Line, pad, span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";

/** `lines`, which start at row `top` of `total`, with a bar in the last of `width` columns. */
export function withScrollbar(lines: readonly Line[], width: number, top: number, total: number): Line[] {
  const height = lines.length;
  const size = Math.max(1, Math.round((height * height) / total));
  const start = Math.round((top / Math.max(1, total - height)) * (height - size));
  return lines.map((line, row) => {
    const thumb = row >= start && row < start + size ? [span(glyphs.thumb, "muted")] : BLANK_LINE;
    return [...pad(line, width - 1), ...thumb];
  });
}

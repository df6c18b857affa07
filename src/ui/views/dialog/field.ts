import type { Drawing } from "../../component.ts";
import { spaces, span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { Editor, type EditorOptions } from "../../widgets/editor/editor.ts";

const MARGIN = 2;

/** An editor behind a mark that says it is for typing. */
export class Field extends Editor {
  constructor({ placeholder = "", ...options }: EditorOptions & { placeholder?: string | undefined }) {
    super(options);
    this.placeholder = placeholder;
  }

  override render(width: number, height: number): Drawing {
    const { lines, caret } = super.render(Math.max(2, width - MARGIN), height);
    const mark = span(`${glyphs.right} `, "accent");
    return {
      lines: lines.map((line, row) => [row === 0 ? mark : spaces(MARGIN), ...line]),
      caret: caret && { x: caret.x + MARGIN, y: caret.y },
    };
  }
}

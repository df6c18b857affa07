import type { MarkedToken } from "marked";
import { glyphs } from "../../theme/glyphs.ts";
import { BLANK_ROW, concatRows, type Row, type Rows } from "../rows.ts";
import { BlockRenderer } from "./blocks.ts";
import { highlightVersion } from "./highlight.ts";
import { linkDefinitions, parseBlocks } from "./parse.ts";

// This module brings marked with it, so import it with import().

export { codeBlocks } from "./parse.ts";

/** More text can still change the last block, and can join it to the one before, as with a list or a table. */
const OPEN_BLOCKS = 2;

/** Markdown that may be growing. Ask for its rows in every frame: finished blocks are not parsed or laid out again. */
export class MarkdownLayout {
  #renderer = new BlockRenderer();
  #looks = "";
  #defined = "";
  #text = "";
  #rows: Rows = [];
  #finishedText = "";
  #finishedRows: Row[] = [];
  /** The finished blocks that follow those rows, and that nobody has asked to see. */
  #unseen: MarkedToken[] = [];

  /** With `enough`, rows before that many at the end may be left out. */
  rows(text: string, width: number, enough = Number.POSITIVE_INFINITY): Rows {
    const looks = `${width} ${highlightVersion()} ${glyphs.vertical}`;
    const suffices = this.#unseen.length === 0 || this.#rows.length >= enough;
    if (looks === this.#looks && text === this.#text && suffices) return this.#rows;
    const source = text.replaceAll("\r\n", "\n");
    // A definition comes after the links that use it, which must then be laid out again.
    const links = linkDefinitions(source);
    const defined = JSON.stringify(links);
    if (looks !== this.#looks || defined !== this.#defined || !source.startsWith(this.#finishedText)) {
      this.#renderer = new BlockRenderer(links);
      this.#defined = defined;
      this.#finishedText = "";
      this.#finishedRows = [];
      this.#unseen = [];
    }
    this.#looks = looks;
    this.#text = text;
    this.#rows = this.#layOutRest(source, width, enough);
    return this.#rows;
  }

  #layOutRest(source: string, width: number, enough: number): Rows {
    // A copy: rows made from a slice would keep this frame's whole text alive, for as long as the reply is shown.
    const rest = Buffer.from(source.slice(this.#finishedText.length), "utf16le").toString("utf16le");
    const tokens = parseBlocks(rest);
    const starts = tokens.flatMap((token, index) => (token.type === "space" ? [] : [index]));
    let firstOpen = starts.at(-OPEN_BLOCKS) ?? 0;
    const openText = tokens.slice(firstOpen).reduce((text, token) => text + token.raw, "");
    // marked does not always give a block's source back exactly. Then nothing is finished in this pass.
    if (firstOpen > 0 && source.endsWith(openText)) this.#finishedText = source.slice(0, -openText.length);
    else firstOpen = 0;

    this.#unseen = this.#unseen.concat(tokens.slice(0, firstOpen));
    const blocks = this.#unseen.concat(tokens.slice(firstOpen));
    const laidOut = this.#lastBlocks(blocks, width, enough);
    const cut = laidOut.length < blocks.length;
    const finished = cut ? [] : this.#finishedRows;
    const settled = cut ? 0 : this.#unseen.splice(0).length;
    const open: Row[] = [];
    laidOut.forEach((rows, index) => {
      const target = index < settled ? finished : open;
      if (rows.length > 0 && finished.length + open.length > 0) target.push(BLANK_ROW);
      for (const row of rows) target.push(row);
    });
    return concatRows([{ length: finished.length, at: (index) => finished[index] }, open]);
  }

  /** The rows of the open blocks, and of as many before them as it takes to have `enough`. */
  #lastBlocks(blocks: readonly MarkedToken[], width: number, enough: number): Row[][] {
    this.#renderer.startPass();
    const laidOut: Row[][] = [];
    let count = 0;
    for (const token of blocks.toReversed()) {
      if (count >= enough && laidOut.length >= blocks.length - this.#unseen.length) break;
      const rows = this.#renderer.block(token, width);
      laidOut.push(rows);
      count += rows.length;
    }
    return laidOut.reverse();
  }
}

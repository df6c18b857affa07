import { MAX_INPUT_BYTES } from "../../terminal/paste.ts";
import { type Draft, joinDrafts, plainDraft, sliceDraft } from "./draft.ts";
import { inputTooLarge } from "./too-large.ts";

interface Edit {
  start: number;
  removed: Draft;
  inserted: Draft;
  cursorBefore: number;
  /** In bytes of UTF-8. */
  growth: number;
}

/** What is undone together, and how many characters that keeps in memory. */
interface Step {
  edits: Edit[];
  length: number;
}

/** Edits of one kind that follow each other are undone together. */
type Run = "typing" | "deleting" | "killing" | "yanking" | "other";

const UNDO_STEPS = 200;
const KILLS_KEPT = 20;
/** By the undo steps, and again by the kill ring. */
const CHARACTERS_KEPT = 20_000_000;

/** How many of the entries with these lengths, newest first, fit in memory. The newest always does. */
function fitting(lengths: readonly number[], most: number): number {
  let total = 0;
  const over = lengths.findIndex((length) => {
    total += length;
    return total > CHARACTERS_KEPT;
  });
  return over < 0 ? most : Math.min(most, Math.max(1, over));
}

/**
 * The text being edited, with its cursor, undo steps and kill ring. Offsets are in UTF-16 code units.
 * An edit that would take the text past the limit throws, and changes nothing.
 */
export class TextBuffer {
  #draft = plainDraft("");
  #cursor = 0;
  /** Kept up at each edit, so that a key does not measure the whole text. */
  #bytes = 0;
  #run: Run = "other";
  readonly #undone: Step[] = [];
  readonly #done: Step[] = [];
  readonly #kills: Draft[] = [];

  /** A new object after each change, so it can be compared by identity. */
  get draft(): Draft {
    return this.#draft;
  }

  get cursor(): number {
    return this.#cursor;
  }

  moveTo(offset: number): void {
    this.#cursor = offset;
    this.#run = "other";
  }

  /** Typed text is undone a word at a time. */
  type(text: string): void {
    const startsWord = /\s/.test(this.#draft.text.charAt(this.#cursor - 1)) && /\S/.test(text);
    if (startsWord) this.#run = "other";
    this.#edit(this.#cursor, this.#cursor, plainDraft(text), "typing");
  }

  replace(start: number, end: number, inserted: Draft): void {
    this.#edit(start, end, inserted, "other");
  }

  deleteTo(offset: number): void {
    this.#edit(Math.min(offset, this.#cursor), Math.max(offset, this.#cursor), plainDraft(""), "deleting");
  }

  /** Cuts to the kill ring. Kills in a row make one entry, as in readline. */
  killTo(offset: number): void {
    if (offset === this.#cursor) return;
    const backwards = offset < this.#cursor;
    const [start, end] = backwards ? [offset, this.#cursor] : [this.#cursor, offset];
    const killed = this.#copy(start, end);
    const earlier = (this.#run === "killing" ? this.#kills.shift() : undefined) ?? plainDraft("");
    this.#kills.unshift(backwards ? joinDrafts(killed, earlier) : joinDrafts(earlier, killed));
    const lengths = this.#kills.map(({ text }) => text.length);
    this.#kills.splice(fitting(lengths, KILLS_KEPT));
    this.#edit(start, end, plainDraft(""), "killing");
  }

  yank(): void {
    const [newest] = this.#kills;
    if (newest) this.#edit(this.#cursor, this.#cursor, newest, "yanking");
  }

  /** Straight after a yank, swaps what it inserted for the kill before. */
  yankOlder(): void {
    const [yanked, older] = this.#kills;
    if (this.#run !== "yanking" || !yanked || !older) return;
    this.#edit(this.#cursor - yanked.text.length, this.#cursor, older, "yanking");
    this.#kills.shift();
    this.#kills.push(yanked);
  }

  undo(): void {
    const step = this.#done.pop();
    if (!step) return;
    for (const edit of step.edits.toReversed()) {
      this.#splice(edit.start, edit.start + edit.inserted.text.length, edit.removed, -edit.growth);
      this.moveTo(edit.cursorBefore);
    }
    this.#undone.push(step);
  }

  redo(): void {
    const step = this.#undone.pop();
    if (!step) return;
    for (const edit of step.edits)
      this.#splice(edit.start, edit.start + edit.removed.text.length, edit.inserted, edit.growth);
    this.#done.push(step);
    this.#run = "other";
  }

  /** Starts on another text, with nothing to undo. The kill ring stays. */
  reset(draft: Draft): void {
    this.#draft = draft;
    this.#bytes = Buffer.byteLength(draft.text);
    this.#done.length = 0;
    this.#undone.length = 0;
    this.moveTo(draft.text.length);
  }

  #edit(start: number, end: number, inserted: Draft, run: Run): void {
    if (start === end && !inserted.text) return;
    const removed = this.#copy(start, end);
    const growth = Buffer.byteLength(inserted.text) - Buffer.byteLength(removed.text);
    if (growth > 0 && this.#bytes + growth > MAX_INPUT_BYTES) throw inputTooLarge();
    const edit = { start, removed, inserted, cursorBefore: this.#cursor, growth };
    this.#remember(edit, run !== "other" && run === this.#run);
    this.#undone.length = 0;
    this.#run = run;
    this.#splice(start, end, inserted, growth);
  }

  #remember(edit: Edit, joinsLast: boolean): void {
    const step = (joinsLast && this.#done.pop()) || { edits: [], length: 0 };
    step.edits.push(edit);
    step.length += edit.removed.text.length + edit.inserted.text.length;
    this.#done.push(step);
    const lengths = this.#done.map(({ length }) => length).reverse();
    this.#done.splice(0, this.#done.length - fitting(lengths, UNDO_STEPS));
  }

  /** A mere slice would keep the whole of this version of the text in memory. */
  #copy(start: number, end: number): Draft {
    return start === end ? plainDraft("") : structuredClone(sliceDraft(this.#draft, start, end));
  }

  #splice(start: number, end: number, inserted: Draft, growth: number): void {
    this.#bytes += growth;
    this.#draft = joinDrafts(sliceDraft(this.#draft, 0, start), inserted, sliceDraft(this.#draft, end));
    this.#cursor = start + inserted.text.length;
  }
}

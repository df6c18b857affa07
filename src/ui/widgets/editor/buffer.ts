import { type Draft, joinDrafts, plainDraft, sliceDraft } from "./draft.ts";

interface Edit {
  start: number;
  removed: Draft;
  inserted: Draft;
  cursorBefore: number;
}

/** Edits of one kind that follow each other are undone together. */
type Run = "typing" | "deleting" | "killing" | "yanking" | "other";

const UNDO_STEPS = 200;
const KILLS_KEPT = 20;

/** The text being edited, with its cursor, undo steps and kill ring. Offsets are in UTF-16 code units. */
export class TextBuffer {
  #draft = plainDraft("");
  #cursor = 0;
  #run: Run = "other";
  readonly #undone: Edit[][] = [];
  readonly #done: Edit[][] = [];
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
    const killed = sliceDraft(this.#draft, start, end);
    const earlier = (this.#run === "killing" ? this.#kills.shift() : undefined) ?? plainDraft("");
    this.#kills.unshift(backwards ? joinDrafts(killed, earlier) : joinDrafts(earlier, killed));
    this.#kills.splice(KILLS_KEPT);
    this.#edit(start, end, plainDraft(""), "killing");
  }

  yank(): void {
    const [newest] = this.#kills;
    if (newest) this.#edit(this.#cursor, this.#cursor, newest, "yanking");
  }

  /** Straight after a yank, swaps what it inserted for the kill before. */
  yankOlder(): void {
    const yanked = this.#run === "yanking" ? this.#kills.shift() : undefined;
    if (!yanked) return;
    this.#kills.push(yanked);
    this.#edit(this.#cursor - yanked.text.length, this.#cursor, this.#kills[0] ?? yanked, "yanking");
  }

  undo(): void {
    const step = this.#done.pop();
    if (!step) return;
    for (const edit of step.toReversed()) {
      this.#splice(edit.start, edit.start + edit.inserted.text.length, edit.removed);
      this.moveTo(edit.cursorBefore);
    }
    this.#undone.push(step);
  }

  redo(): void {
    const step = this.#undone.pop();
    if (!step) return;
    for (const edit of step) this.#splice(edit.start, edit.start + edit.removed.text.length, edit.inserted);
    this.#done.push(step);
    this.#run = "other";
  }

  /** Starts on another text, with nothing to undo. The kill ring stays. */
  reset(draft: Draft): void {
    this.#draft = draft;
    this.#done.length = 0;
    this.#undone.length = 0;
    this.moveTo(draft.text.length);
  }

  #edit(start: number, end: number, inserted: Draft, run: Run): void {
    if (start === end && !inserted.text) return;
    const edit = { start, removed: sliceDraft(this.#draft, start, end), inserted, cursorBefore: this.#cursor };
    const step = run !== "other" && run === this.#run ? this.#done.at(-1) : undefined;
    if (step) step.push(edit);
    else if (this.#done.push([edit]) > UNDO_STEPS) this.#done.shift();
    this.#undone.length = 0;
    this.#run = run;
    this.#splice(start, end, inserted);
  }

  #splice(start: number, end: number, inserted: Draft): void {
    this.#draft = joinDrafts(sliceDraft(this.#draft, 0, start), inserted, sliceDraft(this.#draft, end));
    this.#cursor = start + inserted.text.length;
  }
}

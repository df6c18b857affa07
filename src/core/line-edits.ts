import { diffArrays } from "diff";
import { anchors } from "./anchors.ts";

// This module brings the diff library with it, so import it with import().

/** The lines from `oldStart` up to `oldEnd` give way to those from `newStart` up to `newEnd`. */
export interface LineEdit {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/**
 * Finding the smallest diff takes time in the square of its size, so it is given up at this many changed lines: first
 * in the whole text, then in ever smaller parts of it.
 */
const MAX_CHANGED = [1500, 300, 300, 300];

/** What turns `old` into `next`, in order. A large diff is cut at its anchors, and may not be the smallest. */
export function lineEdits(old: readonly string[], next: readonly string[]): LineEdit[] {
  const edits: LineEdit[] = [];
  function add(edit: LineEdit): void {
    const last = edits.at(-1);
    if (last?.oldEnd === edit.oldStart) Object.assign(last, { oldEnd: edit.oldEnd, newEnd: edit.newEnd });
    else if (edit.oldEnd > edit.oldStart || edit.newEnd > edit.newStart) edits.push(edit);
  }
  function compare(part: LineEdit, depth: number): void {
    let { oldStart, newStart } = part;
    const maxEditLength = MAX_CHANGED[depth];
    if (oldStart === part.oldEnd || newStart === part.newEnd || !maxEditLength) {
      add(part);
      return;
    }
    const [a, b] = [old.slice(oldStart, part.oldEnd), next.slice(newStart, part.newEnd)];
    const changes = diffArrays(a, b, { maxEditLength });
    for (const { added, removed, count } of changes ?? []) {
      const [oldEnd, newEnd] = [oldStart + (added ? 0 : count), newStart + (removed ? 0 : count)];
      if (added || removed) add({ oldStart, oldEnd, newStart, newEnd });
      [oldStart, newStart] = [oldEnd, newEnd];
    }
    if (changes) return;
    const found = anchors(a, b);
    for (const anchor of found) {
      const [oldEnd, newEnd] = [part.oldStart + anchor.old, part.newStart + anchor.next];
      compare({ oldStart, oldEnd, newStart, newEnd }, depth + 1);
      [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
    }
    compare({ ...part, oldStart, newStart }, found.length > 0 ? depth + 1 : MAX_CHANGED.length);
  }
  compare(withinEqualEnds(old, next), 0);
  return edits;
}

/** The library would move an edit down through repeated lines, to where no context follows it. */
function withinEqualEnds(old: readonly string[], next: readonly string[]): LineEdit {
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { oldStart: head, oldEnd: old.length - tail, newStart: head, newEnd: next.length - tail };
}

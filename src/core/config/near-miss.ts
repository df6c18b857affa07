import { distance } from "fastest-levenshtein";
import { t } from "../i18n.ts";

/** A sentence to append that offers the candidate nearest to `word`, or "" if none is near. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const [nearest] = candidates
    .map((name) => ({ name, edits: distance(word.slice(0, 100).toLowerCase(), name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.max(2, name.length / 3))
    .sort((a, b) => a.edits - b.edits);
  return nearest ? t(` Did you mean "${nearest.name}"?`, `是不是想写“${nearest.name}”？`) : "";
}

import { join } from "node:path";
import { entryAfter, namesIn, statOrEntry } from "./read-entry.ts";

// On macOS and on Windows drives, `readme.md` also answers to `README.md`. A snapshot knows it only as it is listed.

/** Names that such a drive would take for this one: one in another case, and one with its accents stored otherwise. */
function lookalikes(name: string): string[] {
  const letter = [...name].find((char) => char.toLowerCase() !== char.toUpperCase()) ?? "";
  const other = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
  return [name.replace(letter, other), name.normalize("NFC"), name.normalize("NFD")].filter((one) => one !== name);
}

function folded(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

/** The one of a folder's names that `name` would lead to, if case were ignored. */
export function alike(names: readonly string[], name: string): string | undefined {
  const wanted = folded(name);
  return names.includes(name) ? name : names.find((listed) => folded(listed) === wanted);
}

/** Finds how names are listed, for one job. A folder is read only where two spellings both lead somewhere. */
export class Spelling {
  readonly #listings = new Map<string, ReadonlySet<string>>();

  /** Whether `name`, if it leads anywhere in `folder`, is listed just so. */
  isListed(folder: string, name: string): boolean {
    return this.of(folder, name) === name;
  }

  /** The listed name of what `name` leads to in `folder`, or else `name`. */
  of(folder: string, name: string): string {
    if (this.#listings.get(folder)?.has(name)) return name;
    const exists = (one: string): boolean => !("kind" in statOrEntry(join(folder, one)));
    if (!lookalikes(name).some(exists) || !exists(name)) return name;
    try {
      const names = namesIn(folder);
      this.#listings.set(folder, new Set(names));
      return alike(names, name) ?? name;
    } catch (error) {
      // A folder that is gone, or may be entered but not read, says nothing. Other failures are thrown again.
      entryAfter(error);
      return name;
    }
  }
}

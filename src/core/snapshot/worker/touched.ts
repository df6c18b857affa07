import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../errors.ts";
import { decodePath, folderKey, nativePath, splitPath } from "../paths.ts";

const REMEMBERED = 10_000;
const NONE: ReadonlySet<string> = new Set();

export function touchedFile(storeDir: string, folder: string): string {
  return join(storeDir, "folders", `${folderKey(folder)}.touched`);
}

/** The paths that file tools have touched, which are captured whatever the rules say. */
export class Touched {
  readonly #file: string;
  readonly #names = new Map<string, Set<string>>();
  readonly #unsaved = new Set<string>();

  constructor(storeDir: string, folder: string) {
    this.#file = touchedFile(storeDir, folder);
    const saved = unlessMissing(() => readFileSync(this.#file, "latin1").split("\0")) ?? [];
    for (const path of saved.slice(-REMEMBERED, -1)) this.add(decodePath(Buffer.from(path, "latin1")));
    this.#unsaved.clear();
  }

  /** Whether the path is new here. */
  add(path: string): boolean {
    const [parent, name] = splitPath(path);
    const names = this.#names.get(parent) ?? new Set();
    if (names.has(name)) return false;
    this.#names.set(parent, names.add(name));
    this.#unsaved.add(path);
    if (parent !== "") this.add(parent);
    return true;
  }

  /** The names in a folder that were touched, or that hold something that was. */
  namesIn(folder: string): ReadonlySet<string> {
    return this.#names.get(folder) ?? NONE;
  }

  /** Remembers, for later launches, a path that the rules alone might leave out. */
  save(path: string): void {
    if (this.#unsaved.has(path)) appendFileSync(this.#file, nativePath(`${path}\0`), { mode: 0o600 });
    this.#unsaved.delete(path);
  }
}

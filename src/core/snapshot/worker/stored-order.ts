import { MB } from "../entries.ts";
import type { FileEntry } from "../types.ts";
import type { Objects, Place } from "./objects.ts";

/** Fewer than the store keeps unpacked. */
const FRAMES_AHEAD = 4;

/** Frame by frame, so that each is unpacked once, and the next ones while these files are used. */
export async function* inStoredOrder<T extends { entry: FileEntry }>(
  objects: Objects,
  files: readonly T[],
): AsyncGenerator<T[]> {
  const byFrame = new Map<Place | undefined, T[]>();
  for (const file of files) {
    const place = file.entry.size < MB ? objects.placeOf(file.entry.hash) : undefined;
    byFrame.getOrInsert(place, []).push(file);
  }
  const coming: { unpacked: Promise<unknown>; group: T[] }[] = [];
  const next = async (): Promise<T[]> => {
    const frame = coming.shift();
    await frame?.unpacked;
    return frame?.group ?? [];
  };
  for (const [place, group] of byFrame) {
    // A frame that cannot be read now fails again, and is reported, when its files are asked for.
    coming.push({ unpacked: Promise.allSettled([place && objects.unpackAhead(place)]), group });
    if (coming.length > FRAMES_AHEAD) yield next();
  }
  while (coming.length > 0) yield next();
}

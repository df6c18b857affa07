import type { Hash } from "../types.ts";
import { type Frame } from "./frames.ts";
/** Appends objects to a pack that no other process writes to. */
export declare class PackWriter {
  #private;
  constructor(dir: string, onFrame: (pack: string, frame: Frame) => void);
  isStaged(hash: Hash): boolean;
  add(hash: Hash, bytes: Uint8Array): void;
  /** If the write fails the objects stay staged, and the next flush tries again. */
  flush(): void;
  /** The next object starts a new pack. */
  roll(): void;
}

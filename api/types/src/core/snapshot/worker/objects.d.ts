import type { Hash } from "../types.ts";
import { type Frame } from "./frames.ts";
import { PackWriter } from "./pack-writer.ts";
export interface Place {
  pack: string;
  offset: number;
}
export declare function hashOf(bytes: Uint8Array): Hash;
/** The objects in all packs. Its index lives in memory only, and is built from the frames' own tables. */
export declare class Objects {
  #private;
  readonly dir: string;
  readonly writer: PackWriter;
  /** What this process has handed out, and so may name in a log at any moment. A sweep keeps these. */
  readonly held: Set<string>;
  constructor(dir: string);
  /** Indexes the packs in slices. Nothing need wait for it: an object that is put too early is only stored twice. */
  load(): Promise<void>;
  packs(): string[];
  frames(pack: string, from?: number): Generator<Frame>;
  placeOf(hash: Hash): Place | undefined;
  put(bytes: Uint8Array): Hash;
  /** Whether the object is indexed; if so, it is now held. */
  hold(hash: Hash): boolean;
  /** Like `hold`, but it also looks at what other processes have just written. */
  has(hash: Hash): boolean;
  get(hash: Hash, path?: string): Buffer;
  /** An indexed object's verified bytes. A damaged copy is forgotten, so that the next `put` stores a sound one. */
  read(hash: Hash): Buffer | undefined;
  /** How many damaged or vanished frames have been found. */
  get losses(): number;
  /** Makes these objects survive a power cut, whichever process wrote them. */
  sync(hashes: Iterable<Hash>): void;
  removePack(pack: string): void;
}

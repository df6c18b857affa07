import type { Hash } from "../types.ts";
export interface Member {
  hash: Hash;
  size: number;
}
export interface Frame {
  offset: number;
  length: number;
  members: Member[];
}
export declare function encodeFrame(members: readonly Member[], data: Uint8Array): Buffer;
/** The table of the frame at `offset`, or undefined if no whole, sound frame starts there. */
export declare function frameAt(fd: number, offset: number, packSize?: number): Frame | undefined;
/** The first sound frame at or after `offset`. Damage in the middle of a pack costs only the frames that it hits. */
export declare function nextFrame(fd: number, offset: number, packSize: number): Frame | undefined;
/** The objects of a frame, not yet checked against their hashes; none if its data is damaged. */
export declare function unpackFrame(fd: number, { offset, length, members }: Frame): Map<Hash, Buffer>;
/** Each object's share of the frame's bytes on disk. */
export declare function shares({ length, members }: Frame): Generator<[Hash, number]>;

import { fstatSync, readSync } from "node:fs";
import { type BrotliOptions, brotliDecompress, brotliDecompressSync, constants, crc32 } from "node:zlib";
import type { Hash } from "../types.ts";

// A pack is a row of frames. A frame holds several objects compressed together, which is both faster and smaller
// than compressing each: magic, checksum, object count, compressed length, a table of hashes and sizes, the data.

const MAGIC = 0x544c4631; // "TLF1"
const HEADER = 16;
const CHECKED_FROM = 8;
const HASH_BYTES = 32;
const ROW = HASH_BYTES + 4;

export interface Member {
  hash: Hash;
  size: number;
}

export interface Frame {
  offset: number;
  length: number;
  members: Member[];
}

export function compression(data: Uint8Array): BrotliOptions {
  return {
    chunkSize: Math.max(1024, data.length >> 2),
    params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 },
  };
}

export function encodeFrame(members: readonly Member[], packed: Buffer): Buffer {
  const tableEnd = HEADER + members.length * ROW;
  const frame = Buffer.allocUnsafe(tableEnd + packed.length);
  frame.writeUInt32BE(MAGIC, 0);
  frame.writeUInt32BE(members.length, 8);
  frame.writeUInt32BE(packed.length, 12);
  members.forEach(({ hash, size }, row) => {
    frame.write(hash, HEADER + row * ROW, "hex");
    frame.writeUInt32BE(size, HEADER + row * ROW + HASH_BYTES);
  });
  frame.writeUInt32BE(crc32(frame.subarray(CHECKED_FROM, tableEnd)), 4);
  packed.copy(frame, tableEnd);
  return frame;
}

function readAt(fd: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, offset));
}

/** The table of the frame at `offset`, or undefined if no whole, sound frame starts there. */
export function frameAt(fd: number, offset: number, packSize = fstatSync(fd).size): Frame | undefined {
  let head = readAt(fd, offset, 512);
  if (head.length < HEADER || head.readUInt32BE(0) !== MAGIC) return undefined;
  const tableEnd = HEADER + head.readUInt32BE(8) * ROW;
  const length = tableEnd + head.readUInt32BE(12);
  if (offset + length > packSize) return undefined;
  if (head.length < tableEnd) head = readAt(fd, offset, tableEnd);
  if (crc32(head.subarray(CHECKED_FROM, tableEnd)) !== head.readUInt32BE(4)) return undefined;
  const members: Member[] = [];
  for (let at = HEADER; at < tableEnd; at += ROW) {
    members.push({ hash: head.toString("hex", at, at + HASH_BYTES), size: head.readUInt32BE(at + HASH_BYTES) });
  }
  return { offset, length, members };
}

/** The first sound frame at or after `offset`. Damage in the middle of a pack costs only the frames that it hits. */
export function nextFrame(fd: number, offset: number, packSize: number): Frame | undefined {
  if (offset >= packSize) return undefined;
  const here = frameAt(fd, offset, packSize);
  if (here) return here;
  const rest = readAt(fd, offset, packSize - offset);
  for (let at = rest.indexOf("TLF1", 1); at > 0; at = rest.indexOf("TLF1", at + 1)) {
    const frame = frameAt(fd, offset + at, packSize);
    if (frame) return frame;
  }
  return undefined;
}

function packedData(fd: number, { offset, length, members }: Frame): [Buffer, BrotliOptions] {
  const tableEnd = HEADER + members.length * ROW;
  const room = members.reduce((sum, member) => sum + member.size, 64);
  return [readAt(fd, offset + tableEnd, length - tableEnd), { chunkSize: room, maxOutputLength: room }];
}

function objectsIn({ members }: Frame, data: Buffer): Map<Hash, Buffer> {
  const objects = new Map<Hash, Buffer>();
  let at = 0;
  for (const { hash, size } of members) {
    objects.set(hash, data.subarray(at, at + size));
    at += size;
  }
  return objects;
}

/** The objects of a frame, not yet checked against their hashes; none if its data is damaged. */
export function unpackFrame(fd: number, frame: Frame): Map<Hash, Buffer> {
  const packed = packedData(fd, frame);
  try {
    return objectsIn(frame, brotliDecompressSync(...packed));
  } catch {
    return new Map();
  }
}

/** The same, on another thread. It is done with `fd` when it returns. */
export function unpackFrameAside(fd: number, frame: Frame): Promise<Map<Hash, Buffer>> {
  const packed = packedData(fd, frame);
  return new Promise((resolve) =>
    brotliDecompress(...packed, (damage, data) => resolve(damage ? new Map() : objectsIn(frame, data))),
  );
}

/** Each object's share of the frame's bytes on disk. */
export function* shares({ length, members }: Frame): Generator<[Hash, number]> {
  const total = members.reduce((sum, member) => sum + member.size + ROW, 0);
  for (const { hash, size } of members) yield [hash, (length * (size + ROW)) / total];
}

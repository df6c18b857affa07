import { UserError } from "../errors.ts";
import { type KeyPath, type Tree } from "./tree.ts";
export declare const MAX_FILE_BYTES: number;
export declare const MAX_DEPTH = 64;
/** JSON with comments, which remembers where each key stands. */
export declare class JsonDocument {
  #private;
  /** A file's path, or the flag that gave the text. */
  readonly source: string;
  readonly text: string;
  readonly data: Tree;
  constructor(source: string, text: string);
  /** "file:line" of the key, or of the nearest key above it that the file has. */
  locate(path: KeyPath): string;
}
export declare function brokenSettings(message: string): UserError;
/** Undefined if there is no such file. */
export declare function readDocument(file: string): JsonDocument | undefined;

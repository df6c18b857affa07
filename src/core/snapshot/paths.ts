import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { resolve } from "node:path";

// A name that is not UTF-8 keeps each byte above 127 as a lone surrogate, which no valid name contains and
// which survives JSON.
const ESCAPE = 0xdc00;

export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const slash = bytes.indexOf("/");
  if (slash >= 0) return `${decodePath(bytes.subarray(0, slash))}/${decodePath(bytes.subarray(slash + 1))}`;
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 128 ? byte : ESCAPE + byte)).join("");
}

/** The form of a path that `node:fs` needs. */
export function nativePath(path: string): string | Buffer {
  if (path.isWellFormed()) return path;
  return Buffer.concat(
    Array.from(path, (char) => (char.isWellFormed() ? Buffer.from(char) : Buffer.of(char.charCodeAt(0) - ESCAPE))),
  );
}

/** A path as snapshots name it: relative if it is inside `folder`, absolute if not. */
export function trackedPath(folder: string, path: string): string {
  const full = resolve(folder, path);
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return full.startsWith(prefix) ? full.slice(prefix.length) : full;
}

export function childPath(parent: string, name: string): string {
  return parent === "" ? name : `${parent}/${name}`;
}

/** Names what the store keeps for a folder. */
export function folderKey(folder: string): string {
  return hash("sha256", folder).slice(0, 16);
}

/** The parent's path, which is "" at the top, and the last name. */
export function splitPath(path: string): [parent: string, name: string] {
  const slash = path.lastIndexOf("/");
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
}

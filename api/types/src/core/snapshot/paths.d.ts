export declare function decodePath(bytes: Buffer): string;
/** The form of a path that `node:fs` needs. */
export declare function nativePath(path: string): string | Buffer;
/** A path as snapshots name it: relative if it is inside `folder`, absolute if not. */
export declare function trackedPath(folder: string, path: string): string;
export declare function childPath(parent: string, name: string): string;
/** Names what the store keeps for a folder. */
export declare function folderKey(folder: string): string;
/** The parent's path, which is "" at the top, and the last name. */
export declare function splitPath(path: string): [parent: string, name: string];

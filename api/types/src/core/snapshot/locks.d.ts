/** Held while a move writes to the folder. */
export declare function folderLock(storeDir: string, folder: string): string;
export declare function whileLocked<T>(file: string, run: () => Promise<T> | T): Promise<T>;
export declare function untilUnlocked(file: string): Promise<void>;

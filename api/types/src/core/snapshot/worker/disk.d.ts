export declare function withFile<T>(path: string | Buffer, flags: string | number, use: (fd: number) => T): T;
export declare function syncPath(path: string): void;
/** Replaces a file of the store in one step. A `durable` one also survives a power cut. */
export declare function replaceFile(
  storeDir: string,
  file: string,
  text: string,
  options: {
    durable: boolean;
  },
): void;

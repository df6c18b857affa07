/** The installed package: this code runs from `dist`, or from `src/core` in tests. */
export declare const packageRoot: string;
/** The built form of `<name>.entry.ts`, to start as a thread or a process. */
export declare function entryFile(name: string): string;

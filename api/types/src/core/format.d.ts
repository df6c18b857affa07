export declare function formatCost(dollars: number): string;
export declare function formatTokens(count: number): string;
export declare function formatBytes(bytes: number): string;
export declare function formatDuration(ms: number): string;
export declare function formatAge(at: number, now?: number): string;
/** The start of `text` on one line, at most `length` characters long. */
export declare function oneLine(text: string, length?: number): string;

import { type LogRecord } from "./records.ts";
export declare function encodeRecord(record: LogRecord): string;
/** The value of some JSON, or undefined if it is not JSON. */
export declare function parseJson(text: string): unknown;
/** Each whole line's record, in order; undefined for a line that is damaged. */
export declare function decodeLog(log: Buffer): Generator<LogRecord | undefined>;
/** The log up to its last whole line. A last line that lacks only its line end is whole. */
export declare function withoutTornTail(log: Buffer): Buffer;

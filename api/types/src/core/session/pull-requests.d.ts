import type { SessionMeta } from "./records.ts";
/** The addresses of the pull and merge requests in some text. */
export declare function pullRequestsIn(text: string): string[];
/** What a session stores for a number, "#12" or an address: the bare number, or the address without its tail. */
export declare function pullRequestKey(reference: string): string | undefined;
export declare function linksPullRequest({ pullRequests }: SessionMeta, reference: string): boolean;

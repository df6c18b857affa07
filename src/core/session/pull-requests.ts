import type { SessionMeta } from "./records.ts";

const ADDRESS = /https?:\/\/[\w.:/~%-]+\/(?:pull|merge_requests|pull-requests)\/\d+/g;

/** The addresses of the pull and merge requests in some text. */
export function pullRequestsIn(text: string): string[] {
  return [...new Set(text.match(ADDRESS))];
}

/** What a session stores for a number, "#12" or an address: the bare number, or the address without its tail. */
export function pullRequestKey(reference: string): string | undefined {
  return /^[#!]?(\d+)$/.exec(reference)?.[1] ?? pullRequestsIn(reference)[0];
}

export function linksPullRequest({ pullRequests = [] }: SessionMeta, reference: string): boolean {
  const wanted = pullRequestKey(reference);
  if (wanted === undefined) return false;
  return pullRequests.some(
    (linked) => linked === wanted || linked.endsWith(`/${wanted}`) || wanted.endsWith(`/${linked}`),
  );
}

import * as v from "valibot";
import { Usage } from "./content.ts";
import { FILE_RECORDS } from "./file-records.ts";
import type { SessionNode } from "./nodes.ts";

export const LOG_VERSION = 1;

/** The first line of a log. */
export const SessionHeader = v.object({
  type: v.literal("session"),
  version: v.number(),
  id: v.string(),
  at: v.number(),
  kind: v.picklist(["interactive", "headless", "subagent"]),
  /** The folder that the session's tools work in, until a `meta` record moves it. */
  workspace: v.string(),
  /** A fork starts from the first `lines` of its parent's log, with its head at `node`. A subagent inherits none. */
  parent: v.optional(v.object({ session: v.string(), node: v.nullable(v.string()), lines: v.number() })),
});
export type SessionHeader = v.InferOutput<typeof SessionHeader>;

/** Facts about a session that do not follow rewinds. A record sets some of them; the newest value wins. */
export const SessionMeta = v.partial(
  v.object({
    /** Given by the user. */
    name: v.string(),
    /** Made from the first prompt. */
    title: v.string(),
    workspace: v.string(),
    model: v.string(),
    effort: v.string(),
    mode: v.string(),
    pinned: v.boolean(),
    archived: v.boolean(),
    /** Hidden everywhere. The log stays only while a branch needs it. */
    deleted: v.boolean(),
    pullRequests: v.array(v.string()),
    /** The session that `/clear` left for this one. */
    previous: v.string(),
    /** The size and time of the transcript that it was last imported from. */
    imported: v.string(),
  }),
);
export type SessionMeta = v.InferOutput<typeof SessionMeta>;

export const PLAIN_RECORDS = {
  session: SessionHeader,
  meta: v.object({ type: v.literal("meta"), at: v.number(), set: SessionMeta }),
  /** Takes the head back after a prompt that could not be sent. */
  head: v.object({ type: v.literal("head"), node: v.nullable(v.string()) }),
  /** More text of the reply that is streaming. If no reply follows, opening the session makes one from it. */
  partial: v.object({
    type: v.literal("partial"),
    model: v.string(),
    text: v.string(),
    restart: v.optional(v.boolean()),
  }),
  /** One model request, whether its reply was kept or not. `cost` is in US dollars, and absent if the price is unknown. */
  spend: v.object({
    type: v.literal("spend"),
    at: v.number(),
    model: v.string(),
    usage: Usage,
    cost: v.optional(v.number()),
  }),
  ...FILE_RECORDS,
};

export type PlainRecord = v.InferOutput<(typeof PLAIN_RECORDS)[keyof typeof PLAIN_RECORDS]>;
export type SpendRecord = Extract<PlainRecord, { type: "spend" }>;
export type LogRecord = PlainRecord | SessionNode;

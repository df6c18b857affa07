import * as v from "valibot";
import { type Project } from "./project.ts";
import { SessionMeta } from "./records.ts";
import { SessionState } from "./state.ts";

declare const IndexRow: v.ObjectSchema<
  {
    readonly id: v.StringSchema<undefined>;
    readonly kind: v.PicklistSchema<["interactive", "headless", "subagent"], undefined>;
    /** The session that it is a branch or a subagent of. */
    readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    readonly workspace: v.StringSchema<undefined>;
    readonly meta: Omit<
      v.ObjectSchema<
        {
          readonly name: v.StringSchema<undefined>;
          readonly title: v.StringSchema<undefined>;
          readonly workspace: v.StringSchema<undefined>;
          readonly model: v.StringSchema<undefined>;
          readonly effort: v.StringSchema<undefined>;
          readonly mode: v.StringSchema<undefined>;
          readonly pinned: v.BooleanSchema<undefined>;
          readonly archived: v.BooleanSchema<undefined>;
          readonly deleted: v.BooleanSchema<undefined>;
          readonly pullRequests: v.ArraySchema<v.StringSchema<undefined>, undefined>;
          readonly previous: v.StringSchema<undefined>;
        },
        undefined
      >,
      "entries" | "~run" | "~standard" | "~types"
    > & {
      readonly entries: {
        readonly name: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly title: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly workspace: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly model: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly effort: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly mode: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        readonly pinned: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
        readonly archived: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
        readonly deleted: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
        readonly pullRequests: v.OptionalSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
        readonly previous: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      };
      readonly "~standard": v.StandardProps<
        {
          name?: string | undefined;
          title?: string | undefined;
          workspace?: string | undefined;
          model?: string | undefined;
          effort?: string | undefined;
          mode?: string | undefined;
          pinned?: boolean | undefined;
          archived?: boolean | undefined;
          deleted?: boolean | undefined;
          pullRequests?: string[] | undefined;
          previous?: string | undefined;
        },
        {
          name?: string | undefined;
          title?: string | undefined;
          workspace?: string | undefined;
          model?: string | undefined;
          effort?: string | undefined;
          mode?: string | undefined;
          pinned?: boolean | undefined;
          archived?: boolean | undefined;
          deleted?: boolean | undefined;
          pullRequests?: string[] | undefined;
          previous?: string | undefined;
        }
      >;
      readonly "~run": (
        dataset: v.UnknownDataset,
        config: v.Config<v.BaseIssue<unknown>>,
      ) => v.OutputDataset<
        {
          name?: string | undefined;
          title?: string | undefined;
          workspace?: string | undefined;
          model?: string | undefined;
          effort?: string | undefined;
          mode?: string | undefined;
          pinned?: boolean | undefined;
          archived?: boolean | undefined;
          deleted?: boolean | undefined;
          pullRequests?: string[] | undefined;
          previous?: string | undefined;
        },
        v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue
      >;
      readonly "~types"?:
        | {
            readonly input: {
              name?: string | undefined;
              title?: string | undefined;
              workspace?: string | undefined;
              model?: string | undefined;
              effort?: string | undefined;
              mode?: string | undefined;
              pinned?: boolean | undefined;
              archived?: boolean | undefined;
              deleted?: boolean | undefined;
              pullRequests?: string[] | undefined;
              previous?: string | undefined;
            };
            readonly output: {
              name?: string | undefined;
              title?: string | undefined;
              workspace?: string | undefined;
              model?: string | undefined;
              effort?: string | undefined;
              mode?: string | undefined;
              pinned?: boolean | undefined;
              archived?: boolean | undefined;
              deleted?: boolean | undefined;
              pullRequests?: string[] | undefined;
              previous?: string | undefined;
            };
            readonly issue: v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue;
          }
        | undefined;
    };
    readonly createdAt: v.NumberSchema<undefined>;
    readonly updatedAt: v.NumberSchema<undefined>;
    /** In its own log, so without those that a branch inherits. */
    readonly prompts: v.NumberSchema<undefined>;
    readonly lastPrompt: v.StringSchema<undefined>;
    readonly cost: v.NumberSchema<undefined>;
    /** The size of its log. Logs only grow, so this tells whether the row is current. */
    readonly bytes: v.NumberSchema<undefined>;
  },
  undefined
>;
type IndexRow = v.InferOutput<typeof IndexRow>;
export interface SessionSummary extends IndexRow {
  /** Its name, or else its title. */
  name: string;
  project: Project;
}
export declare function displayName(meta: SessionMeta): string;
/** One project's sessions, from an index that is only a cache: a log that has grown since is read again. */
export declare class SessionListing {
  #private;
  /** Why some logs are not listed, by id. */
  readonly unreadable: Map<string, string>;
  constructor(project: Project);
  /** In no order, and with the deleted ones. The logs of `open` sessions are not read. */
  list(open?: readonly SessionState[]): SessionSummary[];
  /** Notes the last state of a session that is about to close, so that the next launch need not read its log. */
  remember(state: SessionState): void;
}

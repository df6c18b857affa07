import * as v from "valibot";
import type { FileChange } from "../snapshot/types.ts";

declare const Notice: v.ObjectSchema<
  {
    /** The step or move that made the changes. */
    readonly id: v.StringSchema<undefined>;
    readonly at: v.NumberSchema<undefined>;
    readonly session: v.StringSchema<undefined>;
    readonly family: v.StringSchema<undefined>;
    /** They were told apart by time alone, as a command's are. */
    readonly timed: v.BooleanSchema<undefined>;
    readonly changes: v.UnionSchema<
      [
        v.ArraySchema<
          v.ObjectSchema<
            {
              readonly path: v.StringSchema<undefined>;
              readonly before: v.VariantSchema<
                "kind",
                [
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"file", undefined>;
                      readonly hash: v.StringSchema<undefined>;
                      readonly mode: v.NumberSchema<undefined>;
                      readonly size: v.NumberSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"link", undefined>;
                      readonly target: v.StringSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"folder", undefined>;
                      readonly mode: v.NumberSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"absent", undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"uncaptured", undefined>;
                      readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
                      readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                      readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                    },
                    undefined
                  >,
                ],
                undefined
              >;
              readonly after: v.VariantSchema<
                "kind",
                [
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"file", undefined>;
                      readonly hash: v.StringSchema<undefined>;
                      readonly mode: v.NumberSchema<undefined>;
                      readonly size: v.NumberSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"link", undefined>;
                      readonly target: v.StringSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"folder", undefined>;
                      readonly mode: v.NumberSchema<undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"absent", undefined>;
                    },
                    undefined
                  >,
                  v.ObjectSchema<
                    {
                      readonly kind: v.LiteralSchema<"uncaptured", undefined>;
                      readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
                      readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                      readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                    },
                    undefined
                  >,
                ],
                undefined
              >;
            },
            undefined
          >,
          undefined
        >,
        v.ObjectSchema<
          {
            readonly blob: v.StringSchema<undefined>;
            readonly files: v.NumberSchema<undefined>;
          },
          undefined
        >,
      ],
      undefined
    >;
  },
  undefined
>;
export type Notice = v.InferOutput<typeof Notice>;
/** The recent changes that all sessions, in any process, made to one folder. It tells whose change is whose. */
export declare class Activity {
  #private;
  constructor(dataDir: string, folder: string);
  /** Where the next notice will stand. */
  get offset(): number;
  post(notice: Notice): void;
  /** The notices from a time on. `offset`, taken at that time, saves reading the older ones. */
  since(at: number, offset?: number): Notice[];
}
/** What is left of the changes seen across a step, once those that others made meanwhile are cut out of them. */
export declare function withoutOthers(seen: readonly FileChange[], others: readonly FileChange[]): FileChange[];

import * as v from "valibot";
import { Applied } from "../types.ts";

declare const Plan: v.ObjectSchema<
  {
    readonly id: v.StringSchema<undefined>;
    readonly note: v.StringSchema<undefined>;
    readonly changes: v.ArraySchema<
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
    >;
  },
  undefined
>;
export type Plan = v.InferOutput<typeof Plan>;
/** A restore is a `.plan` file until its last write, and a `.done` file until its caller has logged it. */
export declare class Journal {
  #private;
  /** Without a folder, it reads the journals of all folders. */
  constructor(storeDir: string, folder?: string);
  begin(plan: Plan): void;
  finish(applied: Applied): void;
  forget(id: string): void;
  unfinished(): Plan[];
  finished(): Applied[];
}

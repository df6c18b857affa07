import * as v from "valibot";
export declare const KeychainRequest: v.VariantSchema<
  "action",
  [
    v.ObjectSchema<
      {
        readonly action: v.PicklistSchema<["get", "delete"], undefined>;
        readonly entry: v.StringSchema<undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly action: v.LiteralSchema<"set", undefined>;
        readonly entry: v.StringSchema<undefined>;
        readonly secret: v.StringSchema<undefined>;
      },
      undefined
    >,
  ],
  undefined
>;
export type KeychainRequest = v.InferOutput<typeof KeychainRequest>;

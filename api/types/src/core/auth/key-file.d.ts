import * as v from "valibot";

declare const StoredKey: v.VariantSchema<
  "in",
  [
    v.ObjectSchema<
      {
        readonly in: v.LiteralSchema<"keychain", undefined>;
        readonly entry: v.StringSchema<undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly in: v.LiteralSchema<"file", undefined>;
        readonly key: v.StringSchema<undefined>;
      },
      undefined
    >,
  ],
  undefined
>;
export type StoredKey = v.InferOutput<typeof StoredKey>;
export declare function readKeyFile(file: string): Record<string, StoredKey>;
/** Sets or removes one account's key, and gives the one that it replaces. */
export declare function updateKeyFile(
  file: string,
  account: string,
  key: StoredKey | undefined,
): Promise<StoredKey | undefined>;

import * as v from "valibot";

export const KeychainRequest = v.variant("action", [
  v.object({ action: v.picklist(["get", "delete"]), entry: v.string() }),
  v.object({ action: v.literal("set"), entry: v.string(), secret: v.string() }),
]);
export type KeychainRequest = v.InferOutput<typeof KeychainRequest>;

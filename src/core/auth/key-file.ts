import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import * as v from "valibot";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { waitForLock } from "../lock.ts";

// credentials.json says where each stored key is, so that a launch with none never waits for the keychain.

const StoredKey = v.variant("in", [
  v.object({ in: v.literal("keychain"), entry: v.string() }),
  v.object({ in: v.literal("file"), key: v.string() }),
]);
export type StoredKey = v.InferOutput<typeof StoredKey>;

const KeyFile = v.pipe(
  v.string(),
  v.trim(),
  v.parseJson(),
  v.object({ version: v.literal(1), keys: v.record(v.string(), StoredKey) }),
);

export function readKeyFile(file: string): Record<string, StoredKey> {
  const text = unlessMissing(() => readFileSync(file, "utf8"));
  if (text === undefined) return {};
  const parsed = v.safeParse(KeyFile, text);
  if (parsed.success) return parsed.output.keys;
  // The parser's own message would quote the file.
  throw new UserError(
    t(`${file} is damaged, or was written by a newer Timeloom.`, `${file} 已损坏，或由更新版本的 Timeloom 写入。`),
    t("Upgrade, or delete it and run `timeloom auth login`.", "请升级，或删除该文件后运行 `timeloom auth login`。"),
  );
}

/** Sets or removes one account's key, and gives the one that it replaces. */
export async function updateKeyFile(
  file: string,
  account: string,
  key: StoredKey | undefined,
): Promise<StoredKey | undefined> {
  const { replaceFile } = await import("../config/replace-file.ts");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const lock = await waitForLock(`${file}.lock`);
  try {
    const keys = readKeyFile(file);
    const text = JSON.stringify({ version: 1, keys: { ...keys, [account]: key } }, null, 2);
    await replaceFile(file, `${text}\n`, 0o600);
    return keys[account];
  } finally {
    lock.release();
  }
}

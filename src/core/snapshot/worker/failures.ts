import { hasCode, UserError } from "../../errors.ts";
import { t } from "../../i18n.ts";
import type { Hash } from "../types.ts";

export function missingObject(hash: Hash, path?: string): UserError {
  const name = path ?? hash.slice(0, 12);
  return new UserError(
    t(`The saved copy of ${name} is missing or damaged.`, `${name} 的存档已丢失或损坏。`),
    t(
      "Its snapshot has expired, or the data folder was changed. The conversation can still be restored.",
      "快照可能已过期，或数据目录被改动过。对话仍然可以恢复。",
    ),
  );
}

export function freeSpaceHint(): string {
  return t(
    "Free some space, for example with `timeloom gc`, and try again.",
    "请先释放一些空间（例如运行 `timeloom gc`）再重试。",
  );
}

export function diskFull(dir: string): UserError {
  return new UserError(
    t(`Checkpoints cannot be saved in ${dir}: the disk is full.`, `无法在 ${dir} 保存检查点：磁盘已满。`),
    freeSpaceHint(),
  );
}

/** Words the system errors that a user can do something about. */
export function explain(error: unknown, storeDir: string): Error {
  if (!(error instanceof Error)) return new Error(String(error));
  if (hasCode(error, "ENOSPC", "EDQUOT", "EFBIG")) return diskFull(storeDir);
  if (hasCode(error, "EACCES", "EROFS", "EPERM")) {
    return new UserError(
      t(`Checkpoints cannot be saved: ${error.message}`, `无法保存检查点：${error.message}`),
      t(
        "Check that folder's permissions, or set TIMELOOM_HOME to a folder that you can write to.",
        "请检查该文件夹的权限，或把 TIMELOOM_HOME 设为可写的文件夹。",
      ),
    );
  }
  return error;
}

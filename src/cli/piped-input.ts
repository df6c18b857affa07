import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { untilAborted } from "../core/abort.ts";
import { UserError } from "../core/errors.ts";
import { formatBytes } from "../core/format.ts";
import { t } from "../core/i18n.ts";
import type { Cli } from "./context.ts";

/** More than the largest context window holds. */
const LIMIT_BYTES = 10 * 2 ** 20;
const REMIND_AFTER_MS = 3000;

/** The text on standard input; empty if that is a terminal or the null device. */
export async function pipedInput(cli: Cli, { optional }: { optional: boolean }): Promise<string> {
  if (isatty(0) || fstatSync(0).isCharacterDevice()) return "";
  const reminder = setTimeout(() => {
    if (optional)
      cli.warn(
        t(
          "Waiting for standard input to end. Add `< /dev/null` to skip it.",
          "正在等待标准输入结束。加上 `< /dev/null` 可跳过。",
        ),
      );
  }, REMIND_AFTER_MS);
  const bytes = await untilAborted(readAll(), cli.signal).finally(() => clearTimeout(reminder));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UserError(
      t("Standard input is not UTF-8 text.", "标准输入不是 UTF-8 文本。"),
      t("Convert it first, as with `iconv -f GBK -t UTF-8`.", "请先转换编码，例如 `iconv -f GBK -t UTF-8`。"),
      { cause },
    );
  }
}

async function readAll(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMIT_BYTES) {
      throw new UserError(
        t(`Standard input is over ${formatBytes(LIMIT_BYTES)}.`, `标准输入超过了 ${formatBytes(LIMIT_BYTES)}。`),
        t("Save it to a file, and name the file in the prompt.", "请把它存为文件，并在提示词中写明文件名。"),
      );
    }
  }
  return Buffer.concat(chunks);
}

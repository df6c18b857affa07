import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { untilAborted } from "../core/abort.ts";
import { UserError } from "../core/errors.ts";
import { formatBytes } from "../core/format.ts";
import { t } from "../core/i18n.ts";
import { MAX_INPUT_BYTES } from "../ui/terminal/paste.ts";
import type { Cli } from "./context.ts";

const REMIND_AFTER_MS = 3000;

/** The text on standard input; empty if that is a terminal or the null device. */
export async function pipedInput(cli: Cli, { optional }: { optional: boolean }): Promise<string> {
  const input = fstatSync(0);
  if (isatty(0) || input.isCharacterDevice()) return "";
  const chunks: Buffer[] = [];
  let reminder: NodeJS.Timeout | undefined;
  const unused = new Promise<void>((giveUp) => {
    if (!optional) return;
    reminder = setTimeout(() => {
      // A shell's pipe is there on purpose, however slow. A socket is what a program leaves open without a thought.
      const skips = input.isSocket() && chunks.length === 0;
      cli.warn(
        skips
          ? t("Nothing came on standard input in 3 s, so it is left out.", "标准输入在 3 秒内没有内容，已略过。")
          : t(
              "Waiting for standard input to end. Add `< /dev/null` to skip it.",
              "正在等待标准输入结束。加上 `< /dev/null` 可跳过。",
            ),
      );
      if (skips) giveUp();
    }, REMIND_AFTER_MS);
  });
  await untilAborted(Promise.race([readInto(chunks), unused]), cli.signal).finally(() => clearTimeout(reminder));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new UserError(
      t("Standard input is not UTF-8 text.", "标准输入不是 UTF-8 文本。"),
      t("Convert it first, as with `iconv -f GBK -t UTF-8`.", "请先转换编码，例如 `iconv -f GBK -t UTF-8`。"),
      { cause },
    );
  }
}

async function readInto(chunks: Buffer[]): Promise<void> {
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) {
      throw new UserError(
        t(
          `Standard input is over ${formatBytes(MAX_INPUT_BYTES)}.`,
          `标准输入超过了 ${formatBytes(MAX_INPUT_BYTES)}。`,
        ),
        t("Save it to a file, and name the file in the prompt.", "请把它存为文件，并在提示词中写明文件名。"),
      );
    }
  }
}

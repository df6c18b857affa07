import { UserError } from "../../../core/errors.ts";
import { formatBytes } from "../../../core/format.ts";
import { t } from "../../../core/i18n.ts";
import { MAX_INPUT_BYTES } from "../../terminal/paste.ts";

export function inputTooLarge(): UserError {
  const limit = formatBytes(MAX_INPUT_BYTES);
  return new UserError(
    t(`The text is left out: the input holds at most ${limit}.`, `未输入：输入框最多容纳 ${limit}。`),
    t("Save it to a file, and name the file in the prompt.", "请把它存为文件，并在提示词中写明文件名。"),
  );
}

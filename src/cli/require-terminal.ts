import { isatty } from "node:tty";
import { UserError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";

export function hasTerminal(): boolean {
  return isatty(0) && isatty(1);
}

export function requireTerminal(): void {
  if (hasTerminal()) return;
  throw new UserError(
    t("The full-screen UI needs a terminal.", "全屏界面需要终端。"),
    t('In a script or a pipe, use `timeloom -p "prompt"`.', '在脚本或管道中请使用 `timeloom -p "提示词"`。'),
  );
}

import { t } from "../i18n.ts";

/** For `runInTerminal`: the user's own shell, after a line that says where it is and how to come back. */
export function userShellCommand(): string {
  const notice = t("A shell in %s. `exit` goes back to Timeloom.", "已在 %s 打开 shell。输入 `exit` 返回 Timeloom。");
  return `printf '${notice}\\n' "$PWD"; exec "$(command -v "$SHELL" || echo /bin/sh)"`;
}

import { t } from "../../../../core/i18n.ts";

// Results are written for the model, in English. These lines say how a call ended, and the user sees them unasked.
const ENDINGS: readonly (readonly [RegExp, (detail: string) => string])[] = [
  [/^The user refused this call\.$/, () => t("You refused this call.", "你拒绝了这次调用。")],
  [
    /^The user refused this call, and said: (.*)$/,
    (said) => t(`You refused this call, and said: ${said}`, `你拒绝了这次调用，并说明：${said}`),
  ],
  [
    /^(?:The user interrupted this call\.|Interrupted before it finished\.|\[aborted\])$/,
    () => t("Interrupted", "已中断"),
  ],
  [/^(?:Exit code (\d+)\.|\[Exit status (\d+)\])$/, (code) => t(`Exit status ${code}`, `退出码 ${code}`)],
  [/^Timed out after (\d+) ms, and was stopped\..*$/, (ms) => t(`Timed out after ${ms} ms`, `超过 ${ms} 毫秒，已停止`)],
  [/^Killed by a signal\.$/, () => t("Killed by a signal", "被信号终止")],
  [/^\((?:No output\.|no output)\)$/, () => t("(no output)", "（没有输出）")],
];

/** The output of a call, with a last line that the program wrote put in the user's words. */
export function withEnding(output: string): string {
  const start = output.lastIndexOf("\n") + 1;
  for (const [pattern, wording] of ENDINGS) {
    const found = pattern.exec(output.slice(start));
    if (found) return output.slice(0, start) + wording(found[1] ?? found[2] ?? "");
  }
  return output;
}

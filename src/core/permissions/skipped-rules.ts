import { MAX_MISTAKES } from "../config/mistakes.ts";
import type { SettingsStore } from "../config/store.ts";
import { describeError } from "../errors.ts";
import { t } from "../i18n.ts";
import { isRule, notARule } from "./rule.ts";

/** A notice for each of the first few allow rules that cannot be read. Going on without them grants nothing more. */
export function skippedRuleNotices(settings: SettingsStore): string[] {
  const skipped = settings.rules("allow").filter(({ rule }) => !isRule(rule));
  return skipped.slice(0, MAX_MISTAKES).map(({ rule, source }) => {
    const cause = describeError(notARule(rule));
    return t(`${source}: an allow rule is skipped. ${cause}`, `${source}：已跳过一条允许规则。${cause}`);
  });
}

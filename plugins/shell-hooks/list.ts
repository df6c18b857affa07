import { type CommandOutput, type SettingsStore, t } from "timeloom/plugin";

export function skippedNotices({ skippedHooks }: SettingsStore): string[] {
  return skippedHooks.map(({ source, hooks }) =>
    t(
      `${source}: these hooks do not run, since their type or event is not supported: ${hooks.join(", ")}`,
      `${source}：以下钩子的类型或事件不受支持，不会运行：${hooks.join("、")}`,
    ),
  );
}

export function listHooks(settings: SettingsStore): CommandOutput {
  const { current, trust } = settings;
  if (current.disableAllHooks) return t("disableAllHooks turns every hook off.", "disableAllHooks 已停用所有钩子。");
  const lines = Object.entries(current.hooks).flatMap(([event, groups = []]) =>
    groups.flatMap(({ matcher, hooks }) =>
      hooks.map(({ if: rule, command, args = [] }) =>
        [event, matcher, rule, [command, ...args].join(" ")].filter(Boolean).join("  "),
      ),
    ),
  );
  if (trust.pending.some(({ key }) => key.startsWith("hooks."))) {
    lines.push(t("This project's hooks wait for /trust.", "此项目的钩子需用 /trust 确认后才会生效。"));
  }
  lines.push(...skippedNotices(settings));
  return lines.length > 0 ? lines : t("The settings have no shell hooks.", "设置中没有 shell 钩子。");
}

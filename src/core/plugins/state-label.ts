import { t } from "../i18n.ts";
import type { PluginStatus } from "./loader.ts";
import type { Tone } from "./ui-api.ts";

/** A plugin's origin and state in words, such as "user, failed". */
export function pluginState({ origin, state }: PluginStatus): { text: string; tone: Tone } {
  const origins = {
    bundled: t("bundled", "内置"),
    user: t("user", "用户"),
    project: t("project", "项目"),
    flag: "--plugin-dir",
  };
  const states = {
    loaded: t("loaded", "已加载"),
    failed: t("failed", "加载失败"),
    disabled: t("disabled", "已停用"),
    untrusted: t("not trusted", "未信任"),
    replaced: t("replaced by another of its name", "已被同名插件取代"),
  };
  const tone = state === "loaded" ? "success" : state === "failed" ? "error" : "muted";
  return { text: `${origins[origin]} · ${states[state]}`, tone };
}

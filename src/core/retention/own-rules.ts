import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { SettingsStore } from "../config/store.ts";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import type { PluginStatus } from "../plugins/loader.ts";
import { replacePrivateFile } from "../private-file.ts";
import { parseJson } from "../session/log-format.ts";
import type { Project } from "../session/project.ts";

// What a project asks of a sweep beyond the user's settings. It is noted with the project's data, because the files
// that say so are out of reach once its folder is renamed or unmounted, and a launch's flags are never in reach.

const OwnRules = v.object({ days: v.number(), maxSizeMb: v.number(), plugins: v.boolean() });

/** A limit is 0 if the project sets none. `plugins` says that its policies might differ from other projects'. */
export type OwnRules = v.InferOutput<typeof OwnRules>;

const NONE: OwnRules = { days: 0, maxSizeMb: 0, plugins: false };

function fileOf({ dataDir }: Project): string {
  return join(dataDir, "retention.json");
}

function notedText(project: Project): string {
  return unlessMissing(() => readFileSync(fileOf(project), "utf8")) ?? JSON.stringify(NONE);
}

export function ownRules(settings: SettingsStore, plugins: readonly Pick<PluginStatus, "origin">[]): OwnRules {
  const own = (...key: string[]): boolean =>
    settings.origins(key).some(({ level }) => level !== "default" && level !== "user");
  const { cleanupPeriodDays, retention } = settings.current;
  return {
    days: own("cleanupPeriodDays") ? cleanupPeriodDays : 0,
    maxSizeMb: own("retention", "maxSizeMb") ? retention.maxSizeMb : 0,
    plugins: own("plugins") || plugins.some(({ origin }) => origin === "project" || origin === "flag"),
  };
}

export function noteRules(project: Project, rules: OwnRules): void {
  const [file, text] = [fileOf(project), JSON.stringify(rules)];
  if (notedText(project) === text || !existsSync(project.root)) return;
  if (text === JSON.stringify(NONE)) rmSync(file, { force: true });
  else replacePrivateFile(file, text);
}

export function notedRules(project: Project): OwnRules {
  const file = fileOf(project);
  const rules = parseJson(notedText(project));
  if (v.is(OwnRules, rules)) return rules;
  throw new UserError(
    t(`${file} is damaged.`, `${file} 已损坏。`),
    t("Start Timeloom in that project, which writes it anew.", "请在该项目中启动 Timeloom，以重新写入该文件。"),
  );
}

import { createHash } from "node:crypto";
import { relative } from "node:path";
import { type Scope, t } from "timeloom/plugin";
import type { Skill } from "./skill.ts";

/** A project's skill may allow tools only once the user has trusted this very text of it. */
async function mayAllow(skill: Skill, scope: Scope, signal?: AbortSignal): Promise<boolean> {
  if (!skill.fromProject) return true;
  const file = relative(scope.project.root, skill.file);
  const rules = skill.allowedTools.join(", ");
  const grant = { file, key: `allowed-tools: ${rules}`, value: createHash("sha256").update(skill.body).digest("hex") };
  if (scope.settings.trust.has(grant)) return true;
  const trusted = await scope.ui?.select({
    title: t(`Let /${skill.name} use these tools without asking?`, `允许 /${skill.name} 不经询问使用这些工具吗？`),
    body: [[{ text: rules, tone: "accent" }], [{ text: file, tone: "muted" }], "", ...skill.body.split("\n")],
    choices: [
      { value: false, label: t("No, ask as usual", "不，照常询问") },
      { value: true, label: t("Yes, until the file changes", "允许，直到文件内容变化") },
    ],
    signal,
  });
  if (trusted) await scope.settings.trust.accept([grant]);
  return trusted === true;
}

/** Allows the skill's `allowed-tools` in this session. Gives the function that takes them back. */
export async function allowTools(skill: Skill, scope: Scope, signal?: AbortSignal): Promise<() => void> {
  const { permissions } = scope;
  const held = permissions.rules().filter(({ decision }) => decision === "allow");
  const missing = skill.allowedTools.filter((rule) => !held.some(({ text }) => text === rule));
  const granted = missing.length > 0 && (await mayAllow(skill, scope, signal)) ? missing : [];
  await permissions.grant(granted, "session");
  return () => {
    for (const rule of granted) permissions.revoke(rule);
  };
}

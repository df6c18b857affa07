import { t } from "../i18n.ts";
import type { RichLine, SessionUi } from "../plugins/ui-api.ts";
import type { Grant } from "./grants.ts";
import type { SettingsStore } from "./store.ts";

/** The grants in full, under the name of each file. */
export function describeGrants(grants: readonly Grant[]): RichLine[] {
  return grants.flatMap(({ file, key, value }, index): RichLine[] => [
    ...(file === grants[index - 1]?.file ? [] : [[{ text: file, tone: "heading" as const }]]),
    [{ text: `  ${key} `, tone: "accent" }, value],
  ]);
}

/** Asks about what waits for trust, if anything does. Gives true if the user trusted it: plugins then need a reload. */
export async function askTrust(settings: SettingsStore, ui: Pick<SessionUi, "select">): Promise<boolean> {
  const { pending } = settings.trust;
  if (pending.length === 0) return false;
  const trusted = await ui.select({
    title: t("Trust this project's settings?", "信任此项目的设置吗？"),
    body: [
      t(
        "These can run code, grant permissions, redirect your API key or weaken checkpoints:",
        "以下内容可以运行代码、授予权限、把 API 密钥发往别处或削弱检查点：",
      ),
      "",
      ...describeGrants(pending),
    ],
    choices: [
      { value: false, label: t("Continue without them", "不启用，继续") },
      { value: true, label: t("Trust them, and ask again if they change", "信任，内容变化时再次询问") },
    ],
    // With a signal it leaves the draft its keys, so a "2" in a prompt that is typed ahead trusts nothing.
    signal: new AbortController().signal,
  });
  if (trusted) await settings.trust.accept(pending);
  return trusted === true;
}

/** A line for runs that cannot ask, or undefined if nothing waits for trust. */
export function untrustedNotice(settings: SettingsStore): string | undefined {
  const files = [...new Set(settings.trust.pending.map(({ file }) => file))].join(", ");
  if (!files) return undefined;
  return t(
    `Not trusted, so partly or wholly ignored: ${files}. Review with \`timeloom config trust\`.`,
    `尚未信任，因此部分或全部被忽略：${files}。可用 \`timeloom config trust\` 查看。`,
  );
}

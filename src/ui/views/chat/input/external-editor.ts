import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../../../core/errors.ts";
import { t } from "../../../../core/i18n.ts";
import type { SessionUi } from "../../../../core/plugins/ui-api.ts";

/** Lets the user change `text` in $VISUAL or $EDITOR, and gives the result. */
export async function editExternally(
  text: string,
  env: NodeJS.ProcessEnv,
  ui: Pick<SessionUi, "runInTerminal">,
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "timeloom-prompt-"));
  try {
    await writeFile(join(folder, "prompt.md"), text, { mode: 0o600 });
    const editor = env.VISUAL || env.EDITOR || "vi";
    const status = await ui.runInTerminal(`${editor} '${folder.replaceAll("'", "'\\''")}/prompt.md'`);
    if (status !== 0) {
      throw new UserError(
        t(
          `${editor} ended with status ${status}, so the draft is unchanged.`,
          `${editor} 以状态 ${status} 退出，草稿未改动。`,
        ),
        t("Set VISUAL or EDITOR to choose another editor.", "可设置 VISUAL 或 EDITOR 来换用其他编辑器。"),
      );
    }
    const saved = new TextDecoder().decode(await readFile(join(folder, "prompt.md")));
    return saved.replaceAll("\r\n", "\n").replace(/\n$/, "");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

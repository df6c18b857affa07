import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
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
  await using folder = await mkdtempDisposable(join(tmpdir(), "timeloom-prompt-"));
  const file = join(folder.path, "prompt.md");
  await writeFile(file, text, { mode: 0o600 });
  const editor = env.VISUAL || env.EDITOR || "vi";
  const status = await ui.runInTerminal(`${editor} '${file.replaceAll("'", "'\\''")}'`);
  if (status !== 0) {
    throw new UserError(
      t(
        `${editor} ended with status ${status}, so the draft is unchanged.`,
        `${editor} 以状态 ${status} 退出，草稿未改动。`,
      ),
      t("Set VISUAL or EDITOR to choose another editor.", "可设置 VISUAL 或 EDITOR 来换用其他编辑器。"),
    );
  }
  const saved = new TextDecoder().decode(await readFile(file));
  return saved.replaceAll("\r\n", "\n").replace(/\n$/, "");
}

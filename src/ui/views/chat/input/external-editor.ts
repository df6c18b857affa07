import { mkdtemp, mkdtempDisposable, readFile, rename, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../../../core/errors.ts";
import { formatBytes } from "../../../../core/format.ts";
import { t } from "../../../../core/i18n.ts";
import type { SessionUi } from "../../../../core/plugins/ui-api.ts";
import { MAX_INPUT_BYTES } from "../../../terminal/paste.ts";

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
  if ((await stat(file)).size > MAX_INPUT_BYTES) throw await keepOversized(file);
  const saved = new TextDecoder().decode(await readFile(file));
  return saved.replaceAll("\r\n", "\n").replace(/\n$/, "");
}

/** Moves the file out of the folder that is about to go, and gives the error that says where it is. */
async function keepOversized(file: string): Promise<UserError> {
  const kept = join(await mkdtemp(join(tmpdir(), "timeloom-kept-")), "prompt.md");
  await rename(file, kept);
  const limit = formatBytes(MAX_INPUT_BYTES);
  return new UserError(
    t(`The edited text is over ${limit}, so the draft is unchanged.`, `编辑后的文本超过了 ${limit}，草稿未改动。`),
    t(`It is kept in ${kept}`, `它保存在 ${kept}`),
  );
}

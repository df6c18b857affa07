import { resolve } from "node:path";
import { Argument } from "commander";
import { claudeHome } from "../../core/config/layers.ts";
import { formatBytes } from "../../core/format.ts";
import { t } from "../../core/i18n.ts";
import type { ImportOutcome } from "../../core/import/claude-code.ts";
import { MAX_BACKUP_BYTES } from "../../core/import/file-changes.ts";
import type { Cli, DefineCommand } from "../context.ts";

const define: DefineCommand = (command, cli) => {
  command
    .description(t("bring over Claude Code's sessions", "导入 Claude Code 的会话"))
    .addArgument(new Argument("<from>").choices(["claude-code"]))
    .argument(
      "[folder]",
      t("Claude Code's data folder; ~/.claude by default", "Claude Code 的数据目录，默认为 ~/.claude"),
    )
    .option("--json", t("print JSON", "输出 JSON"))
    .action(async (_: string, folder: string | undefined, { json }: { json?: boolean }) => {
      const { ClaudeCodeImport } = await import("../../core/import/claude-code.ts");
      const outcomes: ImportOutcome[] = [];
      for await (const outcome of new ClaudeCodeImport(
        cli.home,
        resolve(cli.cwd, folder ?? claudeHome(cli.env)),
      ).run()) {
        cli.signal.throwIfAborted();
        outcomes.push(outcome);
        if (outcome.state === "failed") cli.status = 1;
        if (!json) report(cli, outcome);
      }
      if (json) return cli.printJson(outcomes);
      const [imported, updated, unchanged] = ["imported", "updated", "unchanged"].map(
        (wanted) => outcomes.filter(({ state }) => state === wanted).length,
      );
      cli.print(
        t(
          `${imported} imported, ${updated} updated, ${unchanged} unchanged.`,
          `导入 ${imported} 个，更新 ${updated} 个，未变 ${unchanged} 个。`,
        ),
      );
    });
};
export default define;

function report(cli: Cli, { id, source, state, name, workspace, lostFiles, error }: ImportOutcome): void {
  if (state === "failed") cli.warn(t(`${source} was not imported: ${error}`, `未能导入 ${source}：${error}`));
  if (state === "imported" || state === "updated") cli.print(`${id}  ${name}  ${workspace}`);
  if (!lostFiles) return;
  const limit = formatBytes(MAX_BACKUP_BYTES);
  cli.print(
    t(
      `  File changes that cannot be rewound (no backup, one over ${limit}, or outside the folder): ${lostFiles}`,
      `  有 ${lostFiles} 处文件改动无法回退（缺少备份、备份超过 ${limit}，或位于文件夹之外）`,
    ),
  );
}

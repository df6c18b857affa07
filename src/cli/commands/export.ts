import { resolve } from "node:path";
import { Option } from "commander";
import { t } from "../../core/i18n.ts";
import { SessionCatalogue } from "../../core/session/catalogue.ts";
import type { ExportFormat } from "../../core/session/export.ts";
import { exportText, exportToFile } from "../../core/session/export-file.ts";
import { openProject } from "../../core/session/project.ts";
import type { DefineCommand } from "../context.ts";

interface Options {
  session?: string;
  format?: ExportFormat;
  json?: boolean;
}

const define: DefineCommand = (command, cli) => {
  command
    .description(t("write a session as Markdown or JSON", "把会话导出为 Markdown 或 JSON"))
    .argument("[file]", t("standard output by default", "默认写到标准输出"))
    .option("--session <id|name>", t("the newest here by default", "默认为当前文件夹最近的会话"))
    .addOption(
      new Option("--format <format>", t("by the file's ending by default", "默认按扩展名决定")).choices([
        "markdown",
        "json",
      ]),
    )
    .option("--json", t("the same as --format json", "等同于 --format json"))
    .action(async (file: string | undefined, options: Options) => {
      const catalogue = new SessionCatalogue(cli.home, openProject(cli.home, cli.cwd));
      const session = catalogue.read(catalogue.resolveOrNewest(options.session));
      const format = options.json ? "json" : options.format;
      if (file === undefined) return cli.print(await exportText(session, format ?? "markdown"));
      await exportToFile(session, resolve(cli.cwd, file), format);
      cli.warn(t(`Exported to ${file}`, `已导出到 ${file}`));
    });
};
export default define;

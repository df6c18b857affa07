import { writeFileSync } from "node:fs";
import { hasCode, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { inert } from "../inert.ts";
import type { ExportFormat } from "./export.ts";
import type { Session } from "./session.ts";

export async function exportText(session: Session, format: ExportFormat): Promise<string> {
  const { exportSession } = await import("./export.ts");
  return inert(exportSession(session, format));
}

/** Without a format, the file's ending chooses one. A file that exists is never overwritten. */
export async function exportToFile(session: Session, file: string, format?: ExportFormat): Promise<void> {
  const text = await exportText(session, format ?? (/\.json$/i.test(file) ? "json" : "markdown"));
  try {
    writeFileSync(file, `${text}\n`, { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
    throw new UserError(
      t(`${file} exists already.`, `${file} 已存在。`),
      t("Choose another name.", "请换一个文件名。"),
    );
  }
}

import { isFolder, type Scope, splitArguments, t, UsageError, UserError } from "timeloom/plugin";

export async function addDir(path: string, scope: Scope): Promise<string> {
  if (!path) throw new UsageError(t("Usage: /add-dir <folder>", "用法：/add-dir <文件夹>"));
  // A terminal puts quotes or backslashes into the path of a folder that is dropped on it.
  const spellings = [path, splitArguments(path).join(" "), path.replace(/\\(.)/g, "$1")];
  const folder = spellings.map((spelling) => scope.resolve(spelling)).find(isFolder) ?? scope.resolve(path);
  if (!isFolder(folder)) throw new UserError(t(`${folder} is not a folder.`, `${folder} 不是文件夹。`));
  await scope.settings.append("permissions.additionalDirectories", [folder], "local");
  const file = scope.settings.file("local");
  return t(
    `${folder} now counts as part of the workspace. Saved in ${file}.`,
    `${folder} 现在算作工作区的一部分，已保存到 ${file}。`,
  );
}

import {
  type CommandOutput,
  type FileStat,
  type RichLine,
  type Row,
  type RowAction,
  type Scope,
  sessionLabel,
  splitArguments,
  statLine,
  t,
  UsageError,
} from "timeloom/plugin";
import { findBranch, type Member, memberOf, timelineOf } from "./family.ts";
import { mergeInto } from "./merge.ts";
import { relativeChoices } from "./pick.ts";

const USAGE = "/compare <branch> [other branch]";

interface ComparedFile {
  path: string;
  /** What each side has done to it since the fork. */
  left: FileStat | undefined;
  right: FileStat | undefined;
  /** From the left side to the right, unless both hold the same. */
  difference: FileStat | undefined;
}

async function comparedFiles(scope: Scope, one: Member, other: Member): Promise<ComparedFile[]> {
  const [a, b] = [timelineOf(scope, one), timelineOf(scope, other)];
  const changes = await Promise.all([a.changesSinceFork(b), b.changesSinceFork(a), a.compare(b)]);
  const measured = await Promise.all(changes.map((list) => scope.timeline.measure(list)));
  const [left, right, between] = measured.map((list) => new Map(list.map((file) => [file.path, file])));
  return [...new Set(measured.flat().map(({ path }) => path))]
    .sort()
    .map((path) => ({ path, left: left?.get(path), right: right?.get(path), difference: between?.get(path) }));
}

function side(file: FileStat | undefined): Exclude<RichLine, string> {
  if (!file) return [t(" unchanged", " 未改动")];
  if (file.after.kind === "absent") return [{ text: t(" deleted", " 已删除"), tone: "removed" }];
  return file.added + file.removed > 0
    ? statLine({ ...file, files: 1 }, { withFiles: false })
    : [t(" changed", " 已改动")];
}

function sides({ left, right, difference }: ComparedFile): Exclude<RichLine, string> {
  return difference ? [...side(left), " │", ...side(right)] : [...side(left), t(" in both", "（两边相同）")];
}

function mergeActions(target: Member, source: Member): RowAction<ComparedFile>[] {
  return [
    {
      id: "merge",
      title: { en: "Merge the right side into the left", zh: "把右侧合并到左侧" },
      short: { en: "merge ←", zh: "向左合并" },
      keys: "m",
      leaves: true,
      run: (_, scope) => mergeInto(scope, target, source),
    },
    {
      id: "mergeFile",
      title: { en: "Merge only this file into the left side", zh: "只把此文件合并到左侧" },
      short: { en: "merge file", zh: "合并此文件" },
      keys: "f",
      when: ({ right, difference }) => Boolean(right && difference),
      run: ({ path }, scope) => mergeInto(scope, target, source, [path]),
    },
  ];
}

/** The files that either branch has changed since the two parted. Without a screen it gives them as text. */
async function compareBranches(scope: Scope, left: Member, right: Member): Promise<CommandOutput> {
  if (left.id === right.id) throw new UsageError(t("Those are one and the same branch.", "这是同一个分支。"));
  const title = `${sessionLabel(left)} │ ${sessionLabel(right)}`;
  const empty = t("Neither branch has changed a file since the fork.", "自分叉以来，两个分支都没有改动文件。");
  if (!scope.ui) {
    const files = await comparedFiles(scope, left, right);
    const diff = await scope.timeline.unifiedDiff(files.flatMap(({ difference }) => difference ?? []));
    return files.length > 0 ? [title, ...files.map((file) => [`${file.path} `, ...sides(file)]), "", diff] : empty;
  }
  await scope.ui.browse<ComparedFile>({
    id: "compare",
    title: t(`Compare: ${title}`, `比较：${title}`),
    empty,
    async rows(): Promise<Row<ComparedFile>[]> {
      const files = await comparedFiles(scope, left, right);
      return files.map((file) => ({ id: file.path, value: file, label: file.path, detail: sides(file) }));
    },
    preview: async ({ difference }) =>
      difference
        ? { diff: await scope.timeline.unifiedDiff([difference]), sideBySide: true }
        : [t("Both branches made the same change.", "两个分支做了相同的改动。")],
    actions: mergeActions(left, right),
  });
  return undefined;
}

export async function compareCommand(args: string, scope: Scope): Promise<CommandOutput> {
  const names = splitArguments(args);
  if (names.length > 2) throw new UsageError(t("Name one branch or two.", "请指定一个或两个分支。"), USAGE);
  const [first, second] = names.map((name) => findBranch(scope, name));
  if (first && second) return compareBranches(scope, first, second);
  const choices = first ? [{ value: first, label: "" }] : relativeChoices(scope, USAGE);
  const other =
    choices.length > 1
      ? await scope.ui?.select({ title: t("Compare with", "与哪个分支比较"), choices })
      : choices[0]?.value;
  return other && compareWith(scope, other);
}

/** A parent stands on the left, so that a branch's work reads as what it added. */
export function compareWith(scope: Scope, other: Member): Promise<CommandOutput> {
  const own = memberOf(scope);
  return own.parent === other.id ? compareBranches(scope, other, own) : compareBranches(scope, own, other);
}

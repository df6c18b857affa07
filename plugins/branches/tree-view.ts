import type { App, Label, Row, RowAction, Scope, View } from "timeloom/plugin";
import type { SessionTree, TreeItem } from "./tree.ts";
import type { handlers } from "./tree-actions.ts";

type Declared = Omit<RowAction<TreeItem>, "id" | "run"> & { id: keyof typeof handlers; short: Label };

const isBranch = ({ branch, tip }: TreeItem): boolean => !tip && branch.kind !== "subagent";

const ACTIONS: Declared[] = [
  {
    id: "open",
    keys: "enter",
    title: { en: "Open the branch", zh: "打开分支" },
    short: { en: "open", zh: "打开" },
    leaves: true,
  },
  {
    id: "split",
    keys: "s",
    title: { en: "Open it in a split", zh: "在新窗格中打开" },
    short: { en: "split", zh: "分屏" },
    leaves: true,
    when: ({ branch }) => !branch.open?.ui,
  },
  {
    id: "fork",
    keys: "f",
    title: { en: "Fork it into a folder of its own", zh: "创建带独立文件夹的分支" },
    short: { en: "fork", zh: "分叉" },
    leaves: true,
    when: ({ branch }) => branch.kind !== "subagent",
  },
  {
    id: "compare",
    keys: "c",
    title: { en: "Compare it with this pane's branch", zh: "与当前窗格的分支比较" },
    short: { en: "compare", zh: "比较" },
    leaves: true,
    when: isBranch,
  },
  {
    id: "merge",
    keys: "m",
    title: { en: "Merge it into this pane's branch", zh: "合并到当前窗格的分支" },
    short: { en: "merge", zh: "合并" },
    leaves: true,
    when: isBranch,
  },
  {
    id: "rename",
    keys: "r",
    title: { en: "Rename it", zh: "重命名分支" },
    short: { en: "rename", zh: "重命名" },
    leaves: true,
    when: isBranch,
  },
  {
    id: "archive",
    keys: "a",
    title: { en: "Archive it", zh: "归档分支" },
    short: { en: "archive", zh: "归档" },
    when: ({ branch: { id, open }, tip }, scope) =>
      !tip && id !== scope.id && open?.status !== "running" && open?.status !== "waiting",
  },
  {
    id: "shell",
    keys: "!",
    title: { en: "Open a shell in its folder", zh: "在其文件夹中打开 shell" },
    short: { en: "shell", zh: "打开 shell" },
    when: isBranch,
  },
  {
    id: "removeFolder",
    keys: "x",
    title: { en: "Snapshot and remove its folder", zh: "存入快照并删除其文件夹" },
    short: { en: "remove folder", zh: "删除文件夹" },
    leaves: true,
    when: (item, scope) => isBranch(item) && item.branch.workspace !== scope.project.root,
  },
];

/** The session tree. Its code is loaded when it is first drawn. */
export function treeView({ hooks }: App): View<TreeItem> {
  let tree: SessionTree | undefined;
  // A subagent can come and go between two looks at the list.
  hooks.sessionClose.tap((_, scope) => tree?.closing(scope));
  const run = async (id: Declared["id"], item: TreeItem, scope: Scope): Promise<void> => {
    const message = await (await import("./tree-actions.ts")).handlers[id](item, scope);
    tree?.forget();
    if (typeof message === "string") scope.notify(message);
  };
  return {
    id: "tree",
    title: { en: "Sessions", zh: "会话" },
    side: "left",
    empty: "",
    async *rows(scope, { signal }): AsyncGenerator<Row<TreeItem>[]> {
      const { SessionTree } = await import("./tree.ts");
      tree ??= new SessionTree();
      yield* tree.rows(scope, signal);
    },
    preview: async (item, scope) => (await import("./tree-preview.ts")).describeBranch(item, scope),
    actions: ACTIONS.map((action) => ({ ...action, run: (item, scope) => run(action.id, item, scope) })),
  };
}

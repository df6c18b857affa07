import { definePlugin, type Label, type Scope } from "timeloom/plugin";
import { folderStatus } from "./status.ts";
import { treeView } from "./tree-view.ts";

function needsScreen({ ui }: Scope): Label | undefined {
  return ui ? undefined : { en: "This needs the full-screen interface.", zh: "此命令需要全屏界面。" };
}

export default definePlugin({
  name: "branches",
  setup(app): void {
    app.addCommand({
      id: "branch",
      aliases: ["fork"],
      title: { en: "Fork this session", zh: "从当前会话创建分支" },
      usage: "[name] [--split] [--at checkpoint]",
      immediate: true,
      run: async (args, scope) => (await import("./fork.ts")).branchCommand(args, scope),
    });
    app.addCommand({
      id: "compare",
      title: { en: "Compare two branches", zh: "比较两个分支" },
      usage: "[branch] [other branch]",
      immediate: true,
      run: async (args, scope) => (await import("./compare.ts")).compareCommand(args, scope),
    });
    app.addCommand({
      id: "merge",
      title: { en: "Merge a branch's files into this one", zh: "把某个分支的文件合并到当前分支" },
      usage: "[branch] [path…]",
      run: async (args, scope) => (await import("./merge.ts")).mergeCommand(args, scope),
    });
    app.addCommand({
      id: "folder",
      title: { en: "Show or remove a branch's folder", zh: "查看或删除分支的文件夹" },
      usage: "[remove [branch]]",
      run: async (args, scope) => (await import("./folder.ts")).folderCommand(args, scope),
    });
    app.addCommand({
      id: "tree",
      aliases: ["branches"],
      title: { en: "Show the session tree", zh: "查看会话树" },
      immediate: true,
      unavailable: needsScreen,
      run: (_, scope) => scope.ui?.browse("tree"),
    });
    app.hooks.forked.tap(({ branch }) => {
      const { folder } = branch.timeline;
      void folder?.prepared.then(() => {
        for (const problem of folder.status.problems) branch.notify(problem, "warning");
      });
    });
    app.ui?.addView(treeView(app));
    app.ui?.addStatusItem({ id: "folder", render: (scope) => folderStatus(scope, app.project.root) });
  },
});

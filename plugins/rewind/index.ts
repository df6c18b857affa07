import { definePlugin, type Scope, t } from "timeloom/plugin";
import { bookmark, diff, history, redo, rewind, undo } from "./commands.ts";
import { checkpointsPanel } from "./panel.ts";
import { snapshotStatus } from "./status.ts";

const isWorking = (scope: Scope): boolean => scope.status === "running" || scope.status === "waiting";

export default definePlugin({
  name: "rewind",
  setup(app) {
    app.addCommand({
      id: "rewind",
      title: { en: "Go back to an earlier prompt or step", zh: "回退到之前的提示词或步骤" },
      short: { en: "rewind", zh: "回退" },
      usage: "[checkpoint]",
      run: rewind,
    });
    app.addCommand({
      id: "rewind.menu",
      title: { en: "Open the rewind menu", zh: "打开回退菜单" },
      short: { en: "rewind", zh: "回退" },
      unavailable(scope) {
        if (scope.ui?.draft) return { en: "The input is not empty.", zh: "输入框不为空。" };
        return isWorking(scope) ? { en: "The agent is working.", zh: "智能体正在工作。" } : undefined;
      },
      run: (_, scope) => rewind("", scope),
    });
    app.addCommand({
      id: "undo",
      title: { en: "Take back the last prompt, merge or compaction", zh: "撤销最近一次提示词、合并或压缩" },
      run: undo,
    });
    app.addCommand({
      id: "redo",
      title: { en: "Take back the last rewind or undo", zh: "重做：取消最近一次回退或撤销" },
      run: redo,
    });
    app.addCommand({
      id: "checkpoint",
      title: { en: "Bookmark the conversation and files as they are now", zh: "为当前的对话和文件添加书签" },
      usage: "<label>",
      run: bookmark,
    });
    app.addCommand({
      id: "diff",
      title: { en: "Compare two checkpoints, or one with the files now", zh: "比较两个检查点，或与当前文件比较" },
      usage: "[from] [to]",
      immediate: true,
      run: diff,
    });
    app.addCommand({
      id: "history",
      title: { en: "Show which prompts changed a file", zh: "查看哪些提示词改动过某个文件" },
      usage: "[file]",
      run: history,
    });
    app.addCommand({
      id: "skip-checkpoint",
      title: { en: "Run commands without waiting for a checkpoint", zh: "不等待检查点，直接运行命令" },
      short: { en: "run without checkpoint", zh: "跳过检查点" },
      immediate: true,
      unavailable: ({ timeline }) =>
        timeline.waiting || timeline.status.phase === "failed"
          ? undefined
          : { en: "No command is waiting for a checkpoint.", zh: "没有命令在等待检查点。" },
      run(_, scope) {
        scope.timeline.runUnrecorded();
        return t(
          "Until a snapshot is ready, commands run without a checkpoint and cannot be rewound.",
          "快照就绪之前，命令将在没有检查点的情况下运行，且无法回退。",
        );
      },
    });

    app.ui?.bindKey({ keys: "escape escape", command: "rewind.menu", context: "chat", hint: 10 });
    app.ui?.bindKey({ keys: "ctrl+s", command: "skip-checkpoint", context: "chat", hint: 1 });
    app.ui?.addView(checkpointsPanel);
    app.ui?.addStatusItem(snapshotStatus);
  },
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { t } from "../../core/i18n.ts";
import type { Plugin } from "../../core/plugins/plugin.ts";
import type { Scope } from "../../core/plugins/scope.ts";
import { type Scene, scenes } from "./script.ts";
import { scriptedProvider } from "./scripted-provider.ts";

/** What has just happened: the last reply of a turn, or a move, or a new branch. */
type Happening = { reply: string } | "moved" | "branched";

interface Step {
  guide: string;
  /** Put into the input, so that Enter is all it takes. */
  draft: string;
  isDone(happening: Happening, scope: Scope): boolean;
}

function played({ prompt, replies }: Scene): Pick<Step, "draft" | "isDone"> {
  return {
    draft: prompt,
    isDone: (happening) => typeof happening === "object" && happening.reply === replies.at(-1)?.text,
  };
}

function ordersAre(there: boolean): Step["isDone"] {
  return (happening, { workspace }) => happening === "moved" && existsSync(join(workspace, "orders")) === there;
}

function steps(): Step[] {
  const { discount, damage, alternative } = scenes();
  return [
    {
      guide: t(
        "The model here is a script; the tools, files and checkpoints are real, in a scratch project. Press Enter, then allow the edit.",
        "这里的模型是一段脚本；工具、文件和检查点都是真实的，位于一个临时项目中。按 Enter 发送，然后允许这次编辑。",
      ),
      ...played(discount),
    },
    {
      guide: t(
        "Each prompt gets a checkpoint. Press Enter to watch one go wrong.",
        "每条提示词都有一个检查点。按 Enter，看看出错时会怎样。",
      ),
      ...played(damage),
    },
    {
      guide: t(
        `Press Esc twice, pick "${damage.prompt}", and restore code and conversation.`,
        `连按两次 Esc，选择“${damage.prompt}”，然后恢复代码和对话。`,
      ),
      draft: "",
      isDone: ordersAre(true),
    },
    {
      guide: t(
        "The files are back, .env too. A rewind can itself be taken back: press Enter for /redo.",
        "文件都回来了，包括 .env。回退本身也能取消：按 Enter 执行 /redo。",
      ),
      draft: "/redo",
      isDone: ordersAre(false),
    },
    {
      guide: t(
        "The damage is back. /undo takes back the last prompt: press Enter.",
        "文件又被删了。/undo 可以撤销上一条提示词：按 Enter。",
      ),
      draft: "/undo",
      isDone: ordersAre(true),
    },
    {
      guide: t(
        "Press Enter to open a branch, with a folder of its own.",
        "按 Enter 开一个分支，它有自己独立的文件夹。",
      ),
      draft: "/branch experiment --split",
      isDone: (happening) => happening === "branched",
    },
    {
      guide: t(
        "This pane is the branch. Press Enter to try another idea in it.",
        "这个窗格就是新分支。按 Enter，在这里试试另一个想法。",
      ),
      ...played(alternative),
    },
  ];
}

/** Guides the user from step to step, by what really happens to the session and its files. */
export function tourPlugin(): Plugin {
  const all = steps();
  let position = 0;

  function guide({ ui }: Scope): void {
    const step = all[position];
    if (!ui) return;
    const closing = t(
      "That was the tour. The first pane's files are unchanged: /compare shows the difference, /merge brings it over, and /quit ends the demo.",
      "演示到此结束。第一个窗格的文件没有变：/compare 查看差异，/merge 合并改动，/quit 退出演示。",
    );
    ui.notify(step ? `${t("Tour", "演示")} ${position + 1}/${all.length}: ${step.guide}` : closing, "accent");
    ui.draft = step?.draft ?? "";
  }

  function notice(happening: Happening, scope: Scope): void {
    if (!all[position]?.isDone(happening, scope)) return;
    position++;
    // A move puts its prompt back into the input, and a new branch gets its pane, only after their hooks have run.
    const later = (): unknown => setImmediate(guide, scope);
    if (scope.ui) return void later();
    const stop = scope.changed.subscribe(() => {
      if (!scope.ui) return;
      stop();
      later();
    });
  }

  return {
    name: "tour",
    setup(app): void {
      app.addProvider(scriptedProvider);
      app.addCommand({
        id: "tour",
        title: { en: "Show the tour's next step", zh: "显示演示的下一步" },
        run: (_args, scope) => guide(scope),
      });
      app.ui?.addStatusItem({
        id: "tour",
        render: () => [{ text: t("DEMO: scripted model", "演示：脚本模型"), tone: "warning", bold: true }],
      });
      app.hooks.turnEnd.tap(({ text }, scope) => notice({ reply: text }, scope));
      app.hooks.moved.tap((_move, scope) => notice("moved", scope));
      app.hooks.forked.tap(({ branch }) => notice("branched", branch));
    },
  };
}

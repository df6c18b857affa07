import { themeNames } from "../../../core/config/theme-names.ts";
import { plural, t } from "../../../core/i18n.ts";
import { loadTheme } from "../../theme/theme.ts";
import type { Pane } from "../pane.ts";
import type { Shell } from "../shell.ts";
import type { ShellCommand } from "./command.ts";

const SECOND_PRESS_MS = 2000;

const firstPress = new WeakMap<Shell, number>();

async function exit(shell: Shell, pane: Pane): Promise<void> {
  const working = shell.runtime.sessions.opened.filter(({ status }) => status === "running" || status === "waiting");
  const count = working.length;
  const detach = { value: "detach", key: "d", label: t("Detach and let them work on", "分离终端，让它们继续工作") };
  const choice =
    count === 0
      ? "quit"
      : await pane.ui.select({
          title: t(`${plural(count, "agent is", "agents are")} still working`, `仍有 ${count} 个智能体在工作`),
          choices: [
            { value: "quit", key: "q", label: t("Stop them and quit", "停止并退出") },
            ...(shell.terminal.detach ? [detach] : []),
            { value: "stay", label: t("Stay", "暂不退出") },
          ],
        });
  if (choice === "quit") shell.quitting.emit();
  if (choice === "detach") shell.terminal.detach?.();
}

async function exitOnSecondPress(shell: Shell, pane: Pane): Promise<void> {
  const now = performance.now();
  if (now - (firstPress.get(shell) ?? Number.NEGATIVE_INFINITY) < SECOND_PRESS_MS) {
    firstPress.delete(shell);
    await exit(shell, pane);
    return;
  }
  firstPress.set(shell, now);
  const keys = shell.keysFor("exit.twice") ?? "";
  shell.alerts.flash(t(`Press ${keys} again to quit`, `再按一次 ${keys} 退出`), "warning", SECOND_PRESS_MS);
}

async function chooseTheme({ runtime }: Shell, pane: Pane, args: string): Promise<void> {
  const name =
    args.trim() ||
    (await pane.ui.select({
      title: t("Theme", "主题"),
      choices: themeNames(runtime.home).map((value) => ({ value, label: value })),
      initial: runtime.settings.current.theme,
    }));
  if (!name) return;
  // A theme that cannot be read is not saved.
  loadTheme(name, runtime.home);
  await runtime.settings.set("theme", name);
}

export const generalCommands: ShellCommand[] = [
  {
    id: "help",
    title: { en: "List the keys and commands", zh: "列出按键与命令" },
    short: { en: "help", zh: "帮助" },
    aliases: ["keys"],
    async run(shell, pane): Promise<void> {
      const { openHelp } = await import("../../views/help.ts");
      await openHelp(pane.dialogs, shell);
    },
  },
  {
    id: "palette",
    title: { en: "Find a command and run it", zh: "查找并运行命令" },
    short: { en: "commands", zh: "命令" },
    async run(shell, pane): Promise<void> {
      const { openPalette } = await import("../../views/palette.ts");
      await openPalette(pane.dialogs, shell);
    },
  },
  { id: "theme", title: { en: "Choose a theme", zh: "选择主题" }, usage: "[name]", run: chooseTheme },
  {
    id: "detach",
    title: {
      en: "Leave the agents working; `timeloom attach` comes back",
      zh: "分离终端，智能体继续工作；用 timeloom attach 返回",
    },
    short: { en: "detach", zh: "分离" },
    unavailable: ({ terminal }) =>
      terminal.detach ? undefined : { en: "This launch has no host process", zh: "本次启动没有后台宿主进程" },
    run: ({ terminal }) => terminal.detach?.(),
  },
  { id: "exit", title: { en: "Quit", zh: "退出" }, aliases: ["quit"], run: exit },
  { id: "exit.twice", title: { en: "Quit, when pressed twice", zh: "连按两次退出" }, run: exitOnSecondPress },
  {
    id: "screen.suspend",
    title: { en: "Go to the shell; `fg` comes back", zh: "挂起并回到 shell；用 fg 返回" },
    run: ({ terminal }) => terminal.suspend(),
  },
  {
    id: "screen.repaint",
    title: { en: "Draw the screen again", zh: "重绘屏幕" },
    run: ({ display }) => display.repaint(),
  },
];

import type { Label } from "../../../core/i18n.ts";
import type { Side } from "../dock.ts";
import type { Pane } from "../pane.ts";
import type { Shell } from "../shell.ts";
import { needsSeveralPanes, type ShellCommand } from "./command.ts";

function needsTabs(count: number): (shell: Shell) => Label | undefined {
  return ({ panes }) =>
    panes.tabs.all.length >= count ? undefined : { en: "There is no such tab", zh: "没有这个标签页" };
}

function selectTab(shell: Shell, index: number): void {
  shell.panes.tabs.select(index);
  shell.leavePanel();
}

/** With a single tab, the only numbers on the screen are those of its panes. */
function numberedPane({ panes }: Shell, index: number): Pane | undefined {
  return panes.tabs.all.length === 1 && panes.inTab.length > 1 ? panes.inTab[index] : undefined;
}

function stepTab(shell: Shell, steps: number): void {
  const { all, current } = shell.panes.tabs;
  selectTab(shell, all.indexOf(current) + steps);
}

function needsPanel(side: Side): (shell: Shell) => Label | undefined {
  return ({ dock }) => (dock.on(side).length > 0 ? undefined : { en: "That side has no panel", zh: "该侧没有侧栏" });
}

export const tabCommands: ShellCommand[] = [
  {
    id: "tab.new",
    title: { en: "Start a new session in a new tab", zh: "在新标签页中新建会话" },
    short: { en: "new tab", zh: "新标签页" },
    run: async (shell) => shell.open(await shell.runtime.sessions.create(), "tab"),
  },
  {
    id: "tab.fromPane",
    title: { en: "Move the pane to a tab of its own", zh: "把窗格移到单独的标签页" },
    short: { en: "pane to tab", zh: "移到标签页" },
    unavailable: needsSeveralPanes,
    run({ panes }, pane): void {
      panes.tabs.remove(pane.id);
      panes.tabs.add(pane.id);
    },
  },
  {
    id: "tab.next",
    title: { en: "Go to the next tab", zh: "切到下一个标签页" },
    short: { en: "switch tab", zh: "切换标签页" },
    unavailable: needsTabs(2),
    run: (shell) => stepTab(shell, 1),
  },
  {
    id: "tab.previous",
    title: { en: "Go to the previous tab", zh: "切到上一个标签页" },
    short: { en: "switch tab", zh: "切换标签页" },
    unavailable: needsTabs(2),
    run: (shell) => stepTab(shell, -1),
  },
  ...Array.from(
    { length: 9 },
    (_, index): ShellCommand => ({
      id: `tab.${index + 1}`,
      title: {
        en: `Go to tab ${index + 1}, or without tabs to pane ${index + 1}`,
        zh: `切到第 ${index + 1} 个标签页；没有标签页时切到该窗格`,
      },
      short: { en: "go to", zh: "前往" },
      unavailable: (shell) => (numberedPane(shell, index) ? undefined : needsTabs(Math.max(2, index + 1))(shell)),
      run(shell): void {
        const pane = numberedPane(shell, index);
        if (pane) shell.focus(pane);
        else selectTab(shell, index);
      },
    }),
  ),
];

export const panelCommands: ShellCommand[] = [
  {
    id: "panel.left",
    title: { en: "Go to the session tree, on the left", zh: "切到左侧的会话树" },
    short: { en: "sessions", zh: "会话" },
    unavailable: needsPanel("left"),
    run: ({ dock }) => dock.cycle("left"),
  },
  {
    id: "panel.right",
    title: { en: "Go to the checkpoints, and the other panels on the right", zh: "切到右侧的检查点及其他侧栏" },
    short: { en: "checkpoints", zh: "检查点" },
    unavailable: needsPanel("right"),
    run: ({ dock }) => dock.cycle("right"),
  },
  {
    id: "panel.toggle",
    title: { en: "Hide or show the side panels", zh: "隐藏或显示侧栏" },
    short: { en: "side panels", zh: "侧栏开关" },
    run({ dock }): void {
      dock.folded = !dock.folded;
      dock.focused = undefined;
    },
  },
];

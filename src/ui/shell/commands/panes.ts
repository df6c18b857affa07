import { t } from "../../../core/i18n.ts";
import { userShellCommand } from "../../../core/shell/user-shell.ts";
import { axisOf, moveEdge, neighbour, placePanes } from "../../layout/geometry.ts";
import { type Direction, swapPanes } from "../../layout/tree.ts";
import { nextWaiting } from "../bars.ts";
import type { Pane } from "../pane.ts";
import type { Shell } from "../shell.ts";
import { needsSeveralPanes, type ShellCommand } from "./command.ts";

const DIRECTIONS = [
  { direction: "left", name: "Left", zh: "左" },
  { direction: "down", name: "Down", zh: "下" },
  { direction: "up", name: "Up", zh: "上" },
  { direction: "right", name: "Right", zh: "右" },
] as const;

const MENU = [
  "pane.splitRight",
  "pane.splitBelow",
  "pane.zoom",
  "pane.swapNext",
  "pane.shell",
  "tab.new",
  "pane.close",
];

async function split(shell: Shell, pane: Pane, where: "right" | "below"): Promise<void> {
  shell.openFrom(pane, await pane.runner.fork({ ownFolder: true }), where);
}

function after(shell: Shell, pane: Pane, steps: number): Pane {
  const all = shell.panes.inTab;
  return all.at((all.indexOf(pane) + steps) % all.length) ?? pane;
}

function swap(shell: Shell, pane: Pane, steps: number): void {
  const tab = shell.panes.tabs.current;
  tab.layout = swapPanes(tab.layout, pane.id, after(shell, pane, steps).id);
}

/** Past the outermost pane lie the side panels. */
function moveFocus(shell: Shell, pane: Pane, direction: Direction): void {
  const { dock, panes, stage } = shell;
  const panel = dock.focused;
  if (panel?.view.side && axisOf(direction) === "column") {
    const column = dock.on(panel.view.side);
    dock.focused = column[column.indexOf(panel) + (direction === "up" ? -1 : 1)] ?? panel;
  } else if (panel) {
    if (panel.view.side !== direction) shell.leavePanel();
  } else {
    const next = neighbour(placePanes(panes.tabs.current.layout, stage.paneArea), pane.id, direction);
    if (next) shell.focus(panes.get(next));
    else dock.focused = [...dock.placed.keys()].find(({ view }) => view.side === direction);
  }
}

/** As in tmux, the right or lower edge moves, or the opposite one where the pane has none. */
function resize({ panes, stage }: Shell, pane: Pane, direction: Direction): void {
  const tab = panes.tabs.current;
  const cells = { left: -4, right: 4, up: -2, down: 2 }[direction];
  const [far, near] = axisOf(direction) === "row" ? (["right", "left"] as const) : (["down", "up"] as const);
  const move = (edge: Direction): typeof tab.layout | undefined =>
    moveEdge(tab.layout, stage.paneArea, pane.id, edge, cells);
  tab.layout = move(far) ?? move(near) ?? tab.layout;
  tab.zoomed = false;
}

async function close(shell: Shell, pane: Pane): Promise<void> {
  if (pane.state === "running") {
    const choice = await pane.ui.select({
      title: t("The agent in this pane is still working", "此窗格中的智能体仍在工作"),
      choices: [
        { value: "keep", label: t("Close the pane and let it work on", "关闭窗格，让它在后台继续") },
        { value: "stop", label: t("Stop it and close the pane", "停止它并关闭窗格") },
      ],
    });
    if (!choice) return;
    if (choice === "stop") pane.runner.interrupt();
  }
  shell.close(pane);
}

async function sendToAll(shell: Shell, pane: Pane, args: string): Promise<void> {
  const targets = shell.panes.inTab;
  const fromDraft = !args.trim() && pane.ui.draft.trim() !== "";
  const title = t(`Send to all ${targets.length} panes`, `发送给全部 ${targets.length} 个窗格`);
  const text = fromDraft ? pane.ui.draft : args.trim() || (await pane.ui.input({ title, multiline: true }));
  if (!text?.trim()) return;
  if (fromDraft) pane.ui.draft = "";
  for (const { runner } of targets) shell.attempt(() => runner.queue.submit(text));
}

async function menu(shell: Shell, pane: Pane): Promise<void> {
  const commands = shell.commands().filter(({ id, unavailable }) => MENU.includes(id) && !unavailable);
  const choices = commands.map(({ id, title }) => ({ value: id, label: title, detail: shell.keysFor(id) ?? "" }));
  const id = await pane.ui.select({ title: pane.name, choices });
  if (id) shell.runCommand(id);
}

export const paneCommands: ShellCommand[] = [
  {
    id: "pane.splitRight",
    title: { en: "Split right: fork into a folder of its own", zh: "向右拆分：分叉到独立文件夹" },
    short: { en: "fork right", zh: "向右分叉" },
    run: (shell, pane) => split(shell, pane, "right"),
  },
  {
    id: "pane.splitBelow",
    title: { en: "Split below: fork into a folder of its own", zh: "向下拆分：分叉到独立文件夹" },
    short: { en: "fork below", zh: "向下分叉" },
    run: (shell, pane) => split(shell, pane, "below"),
  },
  {
    id: "pane.new",
    title: { en: "Start a new session in a pane beside this one", zh: "在旁边的窗格中新建会话" },
    short: { en: "new session", zh: "新建会话" },
    run: async (shell, pane) => shell.openFrom(pane, await shell.runtime.sessions.create(), "right"),
  },
  {
    id: "pane.next",
    title: { en: "Go to the next pane", zh: "切到下一个窗格" },
    short: { en: "next pane", zh: "下一窗格" },
    unavailable: needsSeveralPanes,
    run: (shell, pane) => shell.focus(after(shell, pane, 1)),
  },
  ...DIRECTIONS.flatMap(({ direction, name, zh }): ShellCommand[] => [
    {
      id: `pane.focus${name}`,
      title: { en: `Move the focus ${direction}`, zh: `焦点向${zh}移动` },
      short: { en: "focus", zh: "移动焦点" },
      run: (shell, pane) => moveFocus(shell, pane, direction),
    },
    {
      id: `pane.resize${name}`,
      title: { en: `Move the pane's edge ${direction}`, zh: `窗格边界向${zh}移动` },
      short: { en: "resize", zh: "调整大小" },
      unavailable: needsSeveralPanes,
      run: (shell, pane) => resize(shell, pane, direction),
    },
  ]),
  {
    id: "pane.zoom",
    title: { en: "Zoom the pane, or show the others again", zh: "放大窗格，或恢复布局" },
    short: { en: "zoom", zh: "放大" },
    run({ panes, dock }): void {
      panes.tabs.current.zoomed = !panes.tabs.current.zoomed;
      dock.focused = undefined;
    },
  },
  {
    id: "pane.swapPrevious",
    title: { en: "Swap with the previous pane", zh: "与上一个窗格交换" },
    short: { en: "swap", zh: "交换" },
    unavailable: needsSeveralPanes,
    run: (shell, pane) => swap(shell, pane, -1),
  },
  {
    id: "pane.swapNext",
    title: { en: "Swap with the next pane", zh: "与下一个窗格交换" },
    short: { en: "swap", zh: "交换" },
    unavailable: needsSeveralPanes,
    run: (shell, pane) => swap(shell, pane, 1),
  },
  {
    id: "pane.tile",
    title: { en: "Arrange the panes evenly", zh: "均匀排列窗格" },
    short: { en: "even out", zh: "均匀排列" },
    unavailable: needsSeveralPanes,
    run({ panes, stage, alerts }): void {
      if (!panes.tile(stage.body))
        alerts.flash(t("There is no room for them all.", "空间不足，无法全部排下。"), "warning");
    },
  },
  {
    id: "pane.close",
    title: { en: "Close the pane; its session and folder stay", zh: "关闭窗格（保留会话和文件夹）" },
    short: { en: "close pane", zh: "关闭窗格" },
    unavailable: ({ panes }) =>
      panes.tabs.panes.length > 1 ? undefined : { en: "It is the last pane", zh: "这是最后一个窗格" },
    run: close,
  },
  {
    id: "pane.waiting",
    title: { en: "Go to a pane that waits for you", zh: "切到等待回应的窗格" },
    short: { en: "who waits", zh: "去回应" },
    unavailable: ({ panes }) =>
      nextWaiting(panes) ? undefined : { en: "No other pane waits", zh: "没有其他窗格在等待" },
    run: (shell, pane) => shell.focus(nextWaiting(shell.panes) ?? pane),
  },
  {
    id: "all",
    title: {
      en: "Send a prompt, or the draft, to every pane of the tab",
      zh: "把提示词或草稿发送给本标签页的所有窗格",
    },
    short: { en: "send to all", zh: "群发" },
    usage: "[prompt]",
    unavailable: needsSeveralPanes,
    run: sendToAll,
  },
  {
    id: "pane.shell",
    title: { en: "Open a shell in the pane's folder", zh: "在窗格的文件夹中打开 shell" },
    short: { en: "shell here", zh: "打开 shell" },
    async run(_, pane): Promise<void> {
      await pane.ui.runInTerminal(userShellCommand());
    },
  },
  { id: "pane.menu", title: { en: "Show the pane's menu", zh: "显示窗格菜单" }, run: menu },
];

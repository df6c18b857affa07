import type { KeyBinding } from "timeloom/plugin";

const DIRECTIONS = ["Left", "Down", "Up", "Right"];

function afterPrefix(command: string, ...keys: string[]): KeyBinding[] {
  return keys.map((key) => ({ keys: `prefix ${key}`, command }));
}

/** The default keys of the screen itself. After the prefix they are tmux's, in the order of the menu that lists them. */
export const paneKeys: KeyBinding[] = [
  ...afterPrefix("pane.splitRight", "%", "|"),
  ...afterPrefix("pane.splitBelow", '"', "-"),
  ...afterPrefix("pane.new", "enter"),
  ...afterPrefix("all", "a"),
  ...DIRECTIONS.flatMap((name) => afterPrefix(`pane.focus${name}`, name.toLowerCase())),
  { keys: "prefix o", command: "pane.next", hint: 44 },
  ...DIRECTIONS.flatMap((name) =>
    afterPrefix(`pane.resize${name}`, `shift+${name.toLowerCase()}`, `ctrl+${name.toLowerCase()}`),
  ),
  ...afterPrefix("pane.zoom", "z"),
  ...afterPrefix("pane.swapPrevious", "{"),
  ...afterPrefix("pane.swapNext", "}"),
  ...afterPrefix("pane.tile", "space"),
  ...afterPrefix("pane.close", "x"),
  ...afterPrefix("pane.waiting", "w"),
  ...afterPrefix("pane.shell", "t"),
  ...afterPrefix("tab.new", "c"),
  ...afterPrefix("tab.next", "n"),
  ...afterPrefix("tab.previous", "p"),
  ...[..."123456789"].flatMap((digit) => afterPrefix(`tab.${digit}`, digit)),
  ...afterPrefix("tab.fromPane", "!"),
  ...afterPrefix("panel.left", "s"),
  ...afterPrefix("panel.right", "k"),
  ...afterPrefix("panel.toggle", "b"),
  ...afterPrefix("rename", ","),
  ...afterPrefix("chat.pick", "["),
  ...afterPrefix("detach", "d"),
  { keys: "?", command: "help", context: "chat.empty", hint: 50 },
  { keys: "？", command: "help", context: "chat.empty" },
  { keys: "ctrl+p", command: "palette", hint: 51 },
  ...afterPrefix("palette", ":"),
  ...afterPrefix("help", "?"),
  { keys: "f1", command: "help" },
  { keys: "ctrl+d", command: "exit", context: "chat.empty" },
  { keys: "ctrl+c", command: "exit.twice" },
  { keys: "ctrl+z", command: "screen.suspend" },
  { keys: "ctrl+l", command: "screen.repaint" },
];

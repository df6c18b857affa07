import { expect, test } from "vitest";
import type { Row } from "../../../src/core/plugins/ui-api.ts";
import { lineText, lineWidth } from "../../../src/ui/text/line.ts";
import { List } from "../../../src/ui/widgets/list/list.ts";

const row = (id: string, more: Partial<Row<string>> = {}): Row<string> => ({ id, value: id, label: id, ...more });
const drawn = (list: List<string>, height = 10) =>
  list.render(24, height, true).map((line) => lineText(line).trimEnd());

function act(list: List<string>, id: string) {
  const action = list.layers(true)[0]?.actions?.[id];
  if (!action) throw new Error(`${id} is not available`);
  action();
}

test("a tree opens, closes and leads back to the parent", () => {
  const list = new List<string>();
  list.setRows([
    row("root", { children: [row("a", { children: [row("deep")], open: true }), row("b")] }),
    row("other"),
  ]);
  expect(drawn(list)).toEqual(["› ▸ root", "    other"]);
  act(list, "list.expand");
  expect(drawn(list)).toEqual(["› ▾ root", "    ├ ▾ a", "    │ └ deep", "    └ b", "    other"]);
  list.select(3);
  act(list, "list.collapse");
  expect(list.selected?.id).toBe("root");
});

test("a picked row stays selected while rows arrive above it, and an unpicked selection follows the current row", () => {
  const list = new List<string>();
  list.setRows([row("a"), row("b", { current: true })]);
  expect(list.selected?.id).toBe("b");
  list.setRows([row("new", { current: true }), row("a"), row("b")]);
  expect(list.selected?.id).toBe("new");
  act(list, "list.down");
  list.setRows([row("newer", { current: true }), row("new"), row("a"), row("b")]);
  expect(list.selected?.id).toBe("a");
});

test("only the rows in view are laid out", () => {
  const read = new Set<number>();
  const list = new List<string>();
  list.setRows(
    Array.from({ length: 50_000 }, (_, index) => ({
      id: String(index),
      value: "",
      get label() {
        read.add(index);
        return `row ${index}`;
      },
    })),
  );
  act(list, "list.last");
  expect(drawn(list, 5).at(-1)).toContain("› row 49999");
  expect(read.size).toBe(5);
});

test("a chain deeper than the call stack keeps its last label in view", () => {
  let chain = row("leaf");
  for (let depth = 0; depth < 20_000; depth++) chain = row(`n${depth}`, { children: [chain], open: true });
  const list = new List<string>();
  list.setRows([chain]);
  act(list, "list.last");
  expect(drawn(list).at(-1)).toContain("leaf");
});

test("Chinese labels and details fill every width exactly", () => {
  const list = new List<string>();
  list.setRows([row("把登录流程改成刷新令牌 🎉", { detail: "三个文件 +12 -3" })]);
  for (let width = 4; width < 50; width++) expect(list.render(width, 1, true).map(lineWidth)).toEqual([width]);
});

test("a click selects, a second one activates, and the wheel scrolls without moving the selection", () => {
  const activated: string[] = [];
  const list = new List<string>({ activate: ({ id }) => activated.push(id) });
  list.setRows(Array.from({ length: 20 }, (_, index) => row(`row ${index}`)));
  drawn(list, 5);
  list.mouse({ kind: "mouse", action: "wheelDown", button: "none", x: 8, y: 1 });
  expect(drawn(list, 5)[0]).toContain("row 3");
  expect(list.selected?.id).toBe("row 0");
  list.mouse({ kind: "mouse", action: "press", button: "left", x: 8, y: 1 });
  expect(activated).toEqual([]);
  list.mouse({ kind: "mouse", action: "press", button: "left", x: 8, y: 1 });
  expect(activated).toEqual(["row 4"]);
});

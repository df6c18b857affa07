import * as fc from "fast-check";
import { expect, it } from "vitest";
import { fits, moveEdge, neighbour, placePanes } from "../../../src/ui/layout/geometry.ts";
import { Tabs } from "../../../src/ui/layout/tabs.ts";
import { gridOf, type Layout, panesOf, removePane, splitPane, swapPanes } from "../../../src/ui/layout/tree.ts";

const area = { x: 0, y: 1, width: 120, height: 40 };
const three = splitPane(splitPane("a", "a", "b", "row"), "b", "c", "column");

it("gives panes split along one axis equal room", () => {
  const row = splitPane(splitPane("a", "a", "b", "row"), "b", "c", "row");
  expect([...placePanes(row, area).values()].map(({ width }) => width)).toEqual([40, 40, 40]);
});

it("finds the pane beyond each edge", () => {
  const places = placePanes(three, area);
  expect(neighbour(places, "c", "left")).toBe("a");
  expect(neighbour(places, "c", "up")).toBe("b");
  expect(neighbour(places, "c", "right")).toBeUndefined();
});

it("moves an edge until a pane would become too small", () => {
  const widthOfA = (cells: number) => placePanes(moveEdge(three, area, "c", "left", cells) ?? "", area).get("a")?.width;
  expect(widthOfA(7)).toBe(67);
  expect(widthOfA(500)).toBe(100);
  expect(moveEdge(three, area, "a", "left", 1)).toBeUndefined();
});

it("lays a grid out in rows", () => {
  const places = placePanes(gridOf(["a", "b", "c"], 2), area);
  expect(places.get("c")).toEqual({ x: 0, y: 21, width: 120, height: 20 });
});

it("covers the area exactly after any splits, swaps, moves and closes, also once saved", async () => {
  const step = fc.tuple(fc.constantFrom("row", "column", "remove", "swap", "right", "up"), fc.nat(), fc.nat(40));
  const property = fc.property(fc.array(step, { maxLength: 25, size: "max" }), (steps) => {
    let layout: Layout = "first";
    for (const [index, [kind, pick, amount]] of steps.entries()) {
      const panes = panesOf(layout);
      const pane = panes[pick % panes.length] ?? "";
      let next: Layout | undefined;
      if (kind === "row" || kind === "column") next = splitPane(layout, pane, `p${index}`, kind);
      else if (kind === "remove") next = removePane(layout, pane);
      else if (kind === "swap") next = swapPanes(layout, pane, panes[amount % panes.length] ?? "");
      else next = moveEdge(layout, area, pane, kind, amount - 20);
      if (next && fits(next, area)) layout = next;
    }
    const cells = [...placePanes(JSON.parse(JSON.stringify(layout)), area).values()].flatMap(
      ({ x, y, width, height }) =>
        Array.from({ length: width * height }, (_, cell) => (y + Math.floor(cell / width)) * 1000 + x + (cell % width)),
    );
    expect(cells.length).toBe(area.width * area.height);
    expect(new Set(cells).size).toBe(cells.length);
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});

it("closes a tab with its last pane, but never the last pane of all", () => {
  const tabs = new Tabs("a");
  tabs.split("a", "b", "row");
  tabs.add("c");
  tabs.remove("c");
  expect(tabs.all.length).toBe(1);
  expect(tabs.current.focus).toBe("b");
  tabs.remove("b");
  tabs.remove("a");
  expect(tabs.all).toEqual([{ layout: "a", focus: "a", zoomed: false }]);
});

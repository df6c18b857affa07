import { afterEach, expect, test, vi } from "vitest";
import type { Scope } from "../../../src/core/plugins/scope.ts";
import { LiveRows } from "../../../src/ui/views/browse/live-rows.ts";

afterEach(() => vi.useRealTimers());

test("a panel that is covered before it has asked for its rows asks once it is shown again", async () => {
  vi.useFakeTimers();
  const rows = vi.fn(() => [{ id: "a", value: 1, label: "a" }]);
  const sink = { rows: vi.fn(), failed: vi.fn(), redraw: vi.fn() };
  const live = new LiveRows({ id: "panel", title: "Panel", side: "left", rows }, sink);
  const scope = {} as Scope;

  live.want(scope, "");
  live.putOff();
  await vi.runAllTimersAsync();
  expect(rows).not.toHaveBeenCalled();

  live.want(scope, "");
  await vi.runAllTimersAsync();
  expect(sink.rows).toHaveBeenCalledExactlyOnceWith([{ id: "a", value: 1, label: "a" }]);
  expect(live.loading).toBe(false);
});

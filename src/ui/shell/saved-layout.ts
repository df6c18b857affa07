import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { describeError, unlessMissing } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import { replacePrivateFile } from "../../core/private-file.ts";
import { parseJson } from "../../core/session/log-format.ts";
import type { Tab } from "../layout/tabs.ts";
import { type Layout, mapPanes, panesOf } from "../layout/tree.ts";
import type { Shell } from "./shell.ts";

const LayoutSchema: v.GenericSchema<Layout> = v.union([
  v.string(),
  v.pipe(
    v.object({
      axis: v.picklist(["row", "column"]),
      children: v.array(v.lazy(() => LayoutSchema)),
      shares: v.array(v.pipe(v.number(), v.gtValue(0), v.maxValue(1))),
    }),
    v.check(({ children, shares }) => children.length === shares.length),
  ),
]);
const SavedSchema = v.object({
  version: v.literal(1),
  focus: v.string(),
  tabs: v.array(v.object({ layout: LayoutSchema, focus: v.string(), zoomed: v.boolean() })),
});

/** The panes and tabs of the last launch in this project that had several, for `--continue`. */
export class SavedLayout {
  readonly #shell: Shell;
  readonly #file: string;
  /** What this launch has put in the file. */
  #written: string | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#file = join(shell.runtime.project.dataDir, "layout.json");
  }

  /** Writes the layout if it has changed. A launch that never had a second pane leaves the file alone. */
  save(): void {
    const { tabs } = this.#shell.panes;
    const several = tabs.panes.length > 1;
    const text = several ? JSON.stringify({ version: 1, focus: tabs.current.focus, tabs: tabs.all }) : undefined;
    if (text === this.#written) return;
    this.#written = text;
    if (text === undefined) {
      rmSync(this.#file, { force: true });
      return;
    }
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    replacePrivateFile(this.#file, text);
  }

  /** Opens the sessions that were beside the one that is open now. One that cannot be opened is left out. */
  async restore(): Promise<void> {
    const { panes, runtime } = this.#shell;
    const text = unlessMissing(() => readFileSync(this.#file, "utf8"));
    const saved = v.safeParse(SavedSchema, parseJson(text ?? ""));
    if (!saved.success) return;
    const ids = new Set(saved.output.tabs.flatMap(({ layout }) => panesOf(layout)));
    if (!ids.has(panes.focused.id)) return;

    const opened = await Promise.all(
      [...ids].map(async (id) => {
        try {
          // A pane in which nothing was ever sent has no log.
          const known = id === panes.focused.id || runtime.sessions.find(id).length > 0;
          return known ? [await runtime.sessions.open(id)] : [];
        } catch (error) {
          const reason = describeError(error);
          this.#shell.notify(t(`A pane was not reopened: ${reason}`, `有一个窗格未能恢复：${reason}`), "warning");
          return [];
        }
      }),
    );
    const unplaced = new Set(opened.flat().map((scope) => panes.ensure(scope).id));
    const tabs = saved.output.tabs.flatMap(({ layout: wanted, focus, zoomed }): Tab[] => {
      const layout = mapPanes(wanted, (id) => (unplaced.delete(id) ? id : undefined));
      if (layout === undefined) return [];
      const [first = focus, ...others] = panesOf(layout);
      return [{ layout, focus: others.includes(focus) ? focus : first, zoomed: zoomed && others.length > 0 }];
    });
    panes.tabs.restore(tabs);
    panes.tabs.focus(saved.output.focus);
    this.#written = text;
    this.#shell.refresh();
  }
}

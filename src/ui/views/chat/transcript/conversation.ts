import type { Runner } from "../../../../core/agent/runner.ts";
import { language } from "../../../../core/i18n.ts";
import type { ToolRenderer } from "../../../../core/plugins/ui-api.ts";
import type { LivePath } from "../../../../core/session/live-path.ts";
import type { NodeId, SessionNode } from "../../../../core/session/nodes.ts";
import { textWidth } from "../../../text/width.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { BLANK_ROW, concatRows, type Rows } from "../../../widgets/rows.ts";
import { librariesVersion } from "./libraries.ts";
import { liveRows } from "./live-rows.ts";
import { nodeRows } from "./node-rows.ts";
import { Notices } from "./notices.ts";
import { PacedText } from "./paced-text.ts";
import { Prose } from "./prose.ts";
import type { Entries } from "./viewport.ts";

/** Layouts are dropped past this many, so that scrolling through a long session does not keep all of it. */
const LAYOUTS_KEPT = 600;
const ALL_ROWS = Number.POSITIVE_INFINITY;

/** The live path as entries: one for each node, then one for what is still running. A node is read when it is shown. */
export class Conversation implements Entries {
  readonly notices = new Notices();
  readonly #runner: Runner;
  readonly #spinner: () => string;
  /** Each holds at least the last `enough` rows of its node. */
  readonly #layouts = new Map<NodeId, { rows: Rows; enough: number }>();
  /** The entries that are the other way round from `#allOpen`. The running one is undefined. */
  readonly #toggled = new Set<NodeId | undefined>();
  #allOpen = false;
  #enough = ALL_ROWS;
  #width = 80;
  #looks = "";
  #renderers: readonly ToolRenderer[] = [];
  #tail: Rows | undefined;
  #streaming = new Prose();
  #paced = new PacedText();
  /** The newest reply keeps the layout that it streamed into, so its end costs no more than any other frame. */
  #streamed: { node: NodeId; prose: Prose } | undefined;

  constructor(runner: Runner, spinner: () => string) {
    this.#runner = runner;
    this.#spinner = spinner;
  }

  get path(): LivePath {
    return this.#runner.session.live;
  }

  get count(): number {
    return this.path.length + 1;
  }

  get width(): number {
    return this.#width;
  }

  /** Call it before each frame. */
  prepare(width: number): void {
    const looks = [width, language(), glyphs.vertical, textWidth("●"), librariesVersion()].join();
    const renderers = this.#runner.hooks.toolRenderers.items;
    const sameRenderers =
      renderers.length === this.#renderers.length && renderers.every((it, index) => it === this.#renderers[index]);
    if (looks !== this.#looks || !sameRenderers || this.#layouts.size > LAYOUTS_KEPT) {
      this.#layouts.clear();
      this.notices.dropLayouts();
    }
    this.#width = width;
    this.#looks = looks;
    this.#renderers = renderers;
    this.#tail = undefined;
  }

  /** Runs `look`, which sees only the last `height` rows. The numbers of a long reply's rows hold only within it. */
  atEnd<T>(height: number, look: () => T): T {
    // One more, since the first row that is kept is drawn as the start of its reply.
    this.#enough = height + 1;
    try {
      return look();
    } finally {
      this.#enough = ALL_ROWS;
      this.#tail = undefined;
    }
  }

  logged(node: SessionNode): void {
    this.#tail = undefined;
    if (node.kind !== "reply") return;
    this.#streamed = { node: node.id, prose: this.#streaming };
    this.#streaming = new Prose();
    this.#paced = new PacedText();
    if (this.#toggled.delete(undefined)) this.#toggled.add(node.id);
  }

  isOpen(entry: number): boolean {
    return this.#allOpen !== this.#toggled.has(this.path.at(entry)?.id);
  }

  toggle(entry: number): void {
    const id = this.path.at(entry)?.id;
    if (!this.#toggled.delete(id)) this.#toggled.add(id);
    if (id) this.#layouts.delete(id);
    this.#tail = undefined;
  }

  toggleAll(): void {
    this.#allOpen = !this.#allOpen;
    this.#toggled.clear();
    this.#layouts.clear();
    this.#tail = undefined;
  }

  rows(entry: number): Rows {
    const content = this.content(entry);
    const notices = this.notices.rows((entry > 0 && this.path.at(entry - 1)?.id) || null, this.#width);
    if (notices.length > 0) {
      const first = this.neighbour(entry, -1) === undefined;
      return concatRows([first ? [] : [BLANK_ROW], notices, content.length > 0 ? [BLANK_ROW] : [], content]);
    }
    return content.length > 0 && this.#needsGap(entry) ? concatRows([[BLANK_ROW], content]) : content;
  }

  /** Its rows without the notices and the blank row that may come first. */
  content(entry: number): Rows {
    const node = this.path.at(entry);
    if (!node) {
      this.#tail ??= this.#tailRows(entry);
      return this.#tail;
    }
    const enough = this.#enough;
    const known = this.#layouts.get(node.id);
    if (known && known.enough >= enough) return known.rows;
    const prose = this.#streamed?.node === node.id ? this.#streamed.prose : new Prose();
    const frame = { width: this.#width, open: this.isOpen(entry), enough, prose, renderers: this.#renderers };
    const rows = nodeRows(this.path, entry, frame);
    this.#layouts.set(node.id, { rows, enough: node.kind === "reply" && rows.length >= enough ? enough : ALL_ROWS });
    return rows;
  }

  /** The nearest entry in a direction that has anything to show. */
  neighbour(entry: number, by: 1 | -1): number | undefined {
    for (let at = entry + by; at >= 0 && at < this.count; at += by) {
      if (this.content(at).length > 0) return at;
    }
    return undefined;
  }

  /** Folded calls stand close together, as does a `!command` and its output. */
  #needsGap(entry: number): boolean {
    const before = this.neighbour(entry, -1);
    if (before === undefined) return this.path.length > 0 && this.notices.rows(null, this.#width).length > 0;
    const node = this.path.at(entry);
    const isCall = node ? node.kind === "result" : (this.#runner.live?.calls.size ?? 0) > 0;
    const previous = this.path.at(before);
    if (previous?.kind === "prompt") return !(isCall && previous.shell);
    return !(isCall && previous?.kind === "result" && this.content(before).length === 1);
  }

  #tailRows(entry: number): Rows {
    const { live } = this.#runner;
    if (!live) return [];
    const last = this.path.at(-1);
    const frame = {
      width: this.#width,
      open: this.isOpen(entry),
      enough: this.#enough,
      prose: this.#streaming,
      paced: this.#paced,
      spinner: this.#spinner,
    };
    return liveRows(live, last?.kind === "prompt" && last.shell === true, frame);
  }
}

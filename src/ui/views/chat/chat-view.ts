import type { Runner } from "../../../core/agent/runner.ts";
import { describeError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import type { TurnResult } from "../../../core/plugins/scope.ts";
import type { SessionUi, Tone } from "../../../core/plugins/ui-api.ts";
import type { Unsubscribe } from "../../../core/signal.ts";
import type { Component, Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { rule } from "../../text/box.ts";
import { BLANK_LINE, joinLines, type Line, spaces, span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { activityLabel, queueLines } from "./activity.ts";
import { PromptInput } from "./input/prompt-input.ts";
import { librarySettled, markdownLibrary } from "./transcript/libraries.ts";
import { endingOf, unfinishedCall } from "./transcript/notices.ts";
import { Transcript } from "./transcript/transcript.ts";

const INPUT_ROWS = 12;
const MENU_ROWS = 8;
/** Text that streams is drawn with the spinner's frames. Only what follows a pause this long asks for one itself. */
const STREAM_PAUSE_MS = 100;
/** Text that comes faster than anyone reads is drawn in larger steps. At a model's usual speed it is in every frame. */
const REST = { msPerCharacter: 0.3, longestMs: 300 };

/** One session in a pane: its transcript, and under it the input. */
export class ChatView implements Component {
  readonly #runner: Runner;
  readonly #host: UiHost;
  readonly #transcript: Transcript;
  readonly #input: PromptInput;
  readonly #subscriptions: Unsubscribe[];
  #reported: TurnResult | undefined;
  #streamedAt = Number.NEGATIVE_INFINITY;
  /** How much of the reply had streamed at the last frame. */
  #drawnLength = 0;
  /** The first row of each part in the last frame. */
  #tops = { menu: 0, rule: 0 };

  constructor(runner: Runner, host: UiHost, ui: SessionUi) {
    this.#runner = runner;
    this.#host = host;
    this.#transcript = new Transcript(runner, host, ui);
    this.#input = new PromptInput(runner, host, ui);
    const unfinished = !runner.live && !runner.session.readOnly && unfinishedCall(runner.session.live);
    if (unfinished) this.#transcript.notify(unfinished);
    this.#onChanged();
    this.#subscriptions = [
      runner.changed.subscribe(() => this.#onChanged()),
      runner.streamed.subscribe(() => this.#onStreamed()),
      runner.session.changed.subscribe((record) => this.#transcript.logged(record)),
      this.#input.editor.changed.subscribe(() => this.#transcript.release()),
      librarySettled.subscribe(({ error }) => (error ? ui.notify(describeError(error), "error") : host.redraw())),
    ];
  }

  get draft(): string {
    return this.#input.editor.text;
  }

  set draft(text: string) {
    this.#input.put(text);
    this.#host.redraw();
  }

  /** Adds a message from the program to the transcript. */
  notify(message: string, tone?: Tone): void {
    this.#transcript.notify({ message, tone });
    this.#host.redraw();
  }

  render(width: number, height: number, focused: boolean): Drawing {
    this.#pace();
    const transcript = this.#transcript;
    const writing = focused && !transcript.picking && !transcript.search;
    const inputRows = Math.max(1, Math.min(INPUT_ROWS, Math.floor(height * 0.4)));
    const input = transcript.search?.render(width - 2) ?? this.#input.render(width - 2, inputRows, writing);
    const above = Math.max(0, height - input.lines.length - 1);
    const queue = queueLines(this.#runner.queue.waiting, this.#host, width, Math.floor(above / 3));
    const menu = writing ? this.#input.renderMenu(width, Math.min(MENU_ROWS, above)) : [];
    const spacer = above > 8 ? 1 : 0;
    const shown = transcript.render(width, above - queue.length - spacer);

    // The menu lies over the transcript, so that nothing moves while it opens and closes.
    const covering = menu.length > 0 ? [rule(width, "border"), ...menu] : queue;
    const lines = Array.from(
      { length: above },
      (_, y) => covering[y - above + covering.length] ?? shown[y] ?? BLANK_LINE,
    );
    lines.push(rule(width, "border", activityLabel(this.#runner, this.#host), this.#ruleNotes(input.lines.length)));
    lines.push(...input.lines.map((line) => [spaces(1), ...line]));
    this.#tops = { menu: above - menu.length, rule: above };
    const caret =
      input.caret && !transcript.picking ? { x: input.caret.x + 1, y: input.caret.y + above + 1 } : undefined;
    return { lines, caret };
  }

  layers(): KeyLayer[] {
    const { editor } = this.#input;
    const send = (): Promise<void> => {
      this.#transcript.follow();
      return this.#input.submit(this.#transcript.commands());
    };
    // Typing while a message is picked goes to the draft, which takes the keys back.
    const modal = this.#transcript.modalLayers({
      type: (text) => editor.type(text),
      paste: (text) => editor.paste(text),
    });
    const actions = {
      "chat.interrupt": this.#runner.busy && (() => this.#runner.interrupt()),
      ...this.#transcript.actions(),
      ...(modal ? {} : this.#input.actions(send)),
    };
    return [...(modal ?? this.#input.layers(send)), { context: "chat", actions }];
  }

  mouse(event: MouseEvent): void {
    const { action, x, y } = event;
    const { menu, rule } = this.#tops;
    if (action !== "press" || y < menu) this.#transcript.mouse(event);
    else if (y < rule) this.#input.clickMenu(y - menu);
    else if (y === rule) this.#transcript.follow();
    else {
      this.#transcript.release();
      this.#input.click(x - 1, y - rule - 1);
    }
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#input.dispose();
  }

  #ruleNotes(inputRows: number): Line {
    const { editor } = this.#input;
    const { above, below } = editor.hiddenRows(inputRows);
    const notes: Line[] = [];
    if (editor.text.startsWith("!")) notes.push([span(t("runs in your shell", "在 shell 中运行"), "warning")]);
    if (above > 0) notes.push([span(`${glyphs.up} ${above}`, "muted")]);
    if (below > 0) notes.push([span(`${glyphs.down} ${below}`, "muted")]);
    if (!this.#transcript.following) {
      const keys = this.#host.keysFor("chat.bottom") ?? "";
      notes.push([span(`${glyphs.down} ${t("more below", "下方还有内容")} `, "accent"), span(keys, "key")]);
    }
    return joinLines(notes, span(` ${glyphs.dot} `, "faint"));
  }

  #pace(): void {
    const length = this.#runner.live?.text.length ?? 0;
    const added = length - this.#drawnLength;
    if (added > 0) this.#host.rest(Math.min(added * REST.msPerCharacter, REST.longestMs));
    this.#drawnLength = length;
  }

  #onChanged(): void {
    const { lastTurn, session, live } = this.#runner;
    // It loads while the request is on its way, and not while the reply streams.
    if (live) markdownLibrary();
    const ending = lastTurn && lastTurn !== this.#reported && endingOf(lastTurn, session.live.at(-1));
    this.#reported = lastTurn;
    if (ending) this.#transcript.notify(ending);
    this.#host.redraw();
  }

  #onStreamed(): void {
    const now = performance.now();
    if (now - this.#streamedAt > STREAM_PAUSE_MS) this.#host.redraw();
    this.#streamedAt = now;
  }
}

import type { Settings } from "../../core/config/schema.ts";
import { oneLine } from "../../core/format.ts";
import type { Point } from "../component.ts";
import { BACKGROUND_QUERY } from "../terminal/background.ts";
import { MODES_ON, MOUSE_OFF, MOUSE_ON } from "../terminal/modes.ts";
import { Screen, type Surface } from "../terminal/screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { graphemes, setAmbiguousWidth, visibleGrapheme } from "../text/width.ts";
import { glyphs, useAsciiGlyphs } from "../theme/glyphs.ts";
import { colourDepth, Palette } from "../theme/palette.ts";
import { BUILT_IN_THEMES, type Theme } from "../theme/theme.ts";

const FRAME_MS = 33;
/** For so long after a key that commands something, its results are drawn this often instead. */
const ANSWER = { forMs: 250, frameMs: 6 };
const GIVE_WAY_MS = 25;
const AFTER_ECHO_MS = 50;
const SPINNER_MS = 100;

export interface Frame {
  surfaces: readonly Surface[];
  caret: Point | undefined;
  title: string;
}

/**
 * An "echo" answers a key, and may leave all but the focused content to the frame that follows. In a "tick" only
 * spinners and streaming text have moved.
 */
export type Occasion = "change" | "echo" | "tick";
type Compose = (occasion: Occasion) => Frame;

function harmless(text: string): string {
  return Array.from(graphemes(oneLine(text, 120)), visibleGrapheme).join("");
}

/** Decides when frames are drawn, and writes them. No timer runs unless a frame has been asked for. */
export class Display {
  readonly #terminal: Terminal;
  readonly #compose: Compose;
  readonly #screen = new Screen();
  #theme: Theme = BUILT_IN_THEMES.dark;
  #mouse = false;
  #title: string | undefined;
  #repaint = true;
  #changed = true;
  #lastFrame = 0;
  #restsUntil = 0;
  #answersUntil = 0;
  #next: { at: number; timer: NodeJS.Timeout } | undefined;
  #urgent: NodeJS.Immediate | undefined;
  #stopped = false;

  constructor(terminal: Terminal, compose: Compose) {
    this.#terminal = terminal;
    this.#compose = compose;
    terminal.write(MODES_ON + BACKGROUND_QUERY);
  }

  configure({ mouse, asciiBorders, ambiguousWidth }: Settings["ui"], theme: Theme): void {
    // Box-drawing characters are themselves of ambiguous width.
    useAsciiGlyphs(asciiBorders || ambiguousWidth === 2);
    setAmbiguousWidth(ambiguousWidth);
    if (mouse !== this.#mouse) this.#terminal.write(mouse ? MOUSE_ON : MOUSE_OFF);
    this.#mouse = mouse;
    this.#theme = theme;
    this.repaint();
  }

  /** The terminal has been someone else's, or is another one. */
  reattach(): void {
    this.#terminal.write(MODES_ON + BACKGROUND_QUERY + (this.#mouse ? MOUSE_ON : ""));
    this.#title = undefined;
    this.repaint();
  }

  /** The next frame starts from a blank screen. */
  repaint(): void {
    this.#repaint = true;
    this.request();
  }

  request(): void {
    this.#changed = true;
    this.#schedule(this.#lastFrame + (performance.now() < this.#answersUntil ? ANSWER.frameMs : FRAME_MS));
  }

  /** The user is waiting to see what a key has done. */
  expectAnswer(): void {
    this.#answersUntil = performance.now() + ANSWER.forMs;
  }

  /** Puts the next frame off a little, so that a request that has just been started, or the rest of a paste, goes first. */
  giveWay(): void {
    this.#answersUntil = 0;
    this.#unschedule();
    this.#lastFrame = performance.now() + GIVE_WAY_MS - FRAME_MS;
    this.request();
  }

  /** Draws as soon as the work in hand is done, however recent the last frame is. */
  hurry(): void {
    if (this.#stopped) return;
    this.#urgent ??= setImmediate(() => this.draw());
  }

  /** No tick is drawn for this long. A change still is. */
  rest(ms: number): void {
    this.#restsUntil = Math.max(this.#restsUntil, performance.now() + ms);
  }

  spinner(): string {
    const step = Math.floor(performance.now() / SPINNER_MS);
    this.#schedule(Math.max((step + 1) * SPINNER_MS + 1, this.#restsUntil));
    return glyphs.spinner.charAt(step % glyphs.spinner.length);
  }

  draw(occasion: Occasion = "change"): void {
    if (this.#stopped) return;
    if (this.#repaint)
      this.#screen.reset(this.#terminal.size, new Palette(this.#theme, colourDepth(this.#terminal.env)));
    this.#repaint = false;
    this.#changed = occasion === "echo";
    if (occasion === "echo") this.#schedule(performance.now() + AFTER_ECHO_MS);
    else {
      this.#unschedule();
      clearImmediate(this.#urgent);
      this.#urgent = undefined;
      this.#lastFrame = performance.now();
    }
    const { surfaces, caret, title } = this.#compose(occasion);
    let output = this.#screen.frame(surfaces, caret);
    if (title !== this.#title) output += `\x1b]2;${harmless(title)}\x07`;
    this.#title = title;
    if (output) this.#terminal.write(output);
  }

  /** Rings the bell, and with a message also asks for a desktop notification. */
  ring(message?: string): void {
    this.#terminal.write(message ? `\x07\x1b]9;Timeloom: ${harmless(message)}\x07` : "\x07");
  }

  stop(): void {
    this.#stopped = true;
    this.#unschedule();
  }

  #schedule(at: number): void {
    if (this.#stopped || (this.#next && this.#next.at <= at)) return;
    this.#unschedule();
    const draw = (): void => {
      this.#next = undefined;
      if (!this.#changed && at < this.#restsUntil) this.#schedule(this.#restsUntil);
      else this.draw(this.#changed ? "change" : "tick");
    };
    this.#next = { at, timer: setTimeout(draw, Math.max(0, at - performance.now())) };
  }

  #unschedule(): void {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
  }
}

import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";

export const WAIT_MS = 20_000;

/** What a terminal would show of the output that it is given. */
export class VirtualScreen {
  readonly xterm: xterm.Terminal;
  /** Everything that was written, escape sequences included. */
  output = "";
  bells = 0;
  /** `performance.now()` when the output that the screen now shows arrived. */
  arrivedAt = 0;
  readonly #waiters = new Set<() => void>();

  constructor(columns: number, rows: number) {
    this.xterm = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.xterm.loadAddon(new Unicode11Addon());
    this.xterm.unicode.activeVersion = "11";
    this.xterm.onBell(() => this.bells++);
  }

  get lines(): string[] {
    const { active } = this.xterm.buffer;
    const row = (y: number) => active.getLine(active.baseY + y)?.translateToString(true) ?? "";
    return Array.from({ length: this.xterm.rows }, (_, y) => row(y).trimEnd());
  }

  get text(): string {
    return this.lines.join("\n");
  }

  get cursor(): { x: number; y: number } {
    return { x: this.xterm.buffer.active.cursorX, y: this.xterm.buffer.active.cursorY };
  }

  cell(x: number, y: number) {
    return this.xterm.buffer.active.getLine(y)?.getCell(x);
  }

  /** The cell at which `text` first appears. */
  find(text: string): { x: number; y: number } {
    const y = this.lines.findIndex((line) => line.includes(text));
    const line = this.xterm.buffer.active.getLine(y);
    for (let x = 0; line && x < line.length; x++) {
      if (line.getCell(x)?.getWidth() && line.translateToString(false, x).startsWith(text)) return { x, y };
    }
    throw new Error(`"${text}" is not on the screen:\n${this.text}`);
  }

  show(output: string): Promise<void> {
    const at = performance.now();
    this.output += output;
    return new Promise((resolve) =>
      this.xterm.write(output, () => {
        this.arrivedAt = at;
        if (!this.xterm.modes.synchronizedOutputMode) for (const check of [...this.#waiters]) check();
        resolve();
      }),
    );
  }

  /** Waits until the screen has this text, or a whole frame meets the condition. It fails with the screen. */
  waitFor(wanted: string | RegExp | ((text: string) => boolean), timeoutMs = WAIT_MS): Promise<void> {
    const met = typeof wanted === "function" ? wanted : (text: string) => matches(text, wanted);
    const failure = new Error();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiters.delete(check);
        failure.message = `Waited in vain for ${wanted}. The screen:\n${this.text}`;
        reject(failure);
      }, timeoutMs);
      const check = () => {
        if (!met(this.text)) return;
        this.#waiters.delete(check);
        clearTimeout(timer);
        resolve();
      };
      this.#waiters.add(check);
      check();
    });
  }

  waitUntilGone(unwanted: string | RegExp): Promise<void> {
    const gone = (text: string) => !matches(text, unwanted);
    return this.waitFor(Object.assign(gone, { toString: () => `${unwanted} to go` }));
  }
}

function matches(text: string, wanted: string | RegExp): boolean {
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}

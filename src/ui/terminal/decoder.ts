import { StringDecoder } from "node:string_decoder";
import type { InputEvent, MouseEvent } from "./events.ts";
import { ALT, keyOfCode, keyOfSequence } from "./key-names.ts";
import { Paste } from "./paste.ts";

const ESC = "\x1b";
const PASTE_END = "\x1b[201~";
const ESCAPE_KEY: InputEvent = { kind: "key", name: "escape" };
const BUTTONS = ["left", "middle", "right", "none"] as const;
/** Longer than any key or reply that a terminal sends us. */
const LONGEST_SEQUENCE = 256;

// How long the rest of an unfinished input may take. A lone Esc is nearly always the key itself.
const ESCAPE_WAIT_MS = 15;
const SEQUENCE_WAIT_MS = 500;
const PASTE_WAIT_MS = 5000;

/** What some input stood for. Undefined in its place means that it is unfinished. */
interface Decoded {
  length: number;
  event?: InputEvent | "paste" | undefined;
}

/** Turns a terminal's bytes into events, wherever the reads happen to divide them. */
export class InputDecoder {
  readonly #utf8 = new StringDecoder("utf8");
  #pending = "";
  #paste: Paste | undefined;

  /** How long to wait for more bytes before calling `flush`, if any are expected. */
  get patienceMs(): number | undefined {
    if (this.#paste) return PASTE_WAIT_MS;
    if (!this.#pending) return undefined;
    return this.#pending.length <= 2 ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS;
  }

  feed(bytes: Uint8Array): InputEvent[] {
    return this.#decode(this.#pending + this.#utf8.write(bytes), false);
  }

  /** Nothing more came: takes what is pending as complete. */
  flush(): InputEvent[] {
    return this.#decode(this.#pending + (this.#paste ? PASTE_END : ""), true);
  }

  #decode(text: string, complete: boolean): InputEvent[] {
    const events: InputEvent[] = [];
    let index = 0;
    while (index < text.length) {
      const next = this.#paste ? this.#readPaste(this.#paste, text, index) : readEvent(text, index, complete);
      if (!next) break;
      index += next.length;
      if (next.event === "paste") this.#paste = new Paste();
      else if (next.event) events.push(next.event);
    }
    this.#pending = text.slice(index);
    return events;
  }

  #readPaste(paste: Paste, text: string, start: number): Decoded | undefined {
    const end = text.indexOf(PASTE_END, start);
    // The last few characters may be the start of the end marker.
    const taken = text.slice(start, end < 0 ? Math.max(start, text.length - PASTE_END.length) : end);
    const event = paste.add(taken, end >= 0);
    if (end < 0) return taken ? { length: taken.length, event } : undefined;
    this.#paste = undefined;
    return { length: taken.length + PASTE_END.length, event };
  }
}

function readEvent(text: string, start: number, complete: boolean): Decoded | undefined {
  if (text[start] !== ESC) return readCharacter(text, start, 0);
  const rest = text.slice(start + 1, start + LONGEST_SEQUENCE);
  const sequence = readSequence(rest);
  if (sequence !== "unfinished" && sequence) return { length: sequence.length + 1, event: sequence.event };
  if (sequence === "unfinished" && !complete && rest.length < LONGEST_SEQUENCE - 1) return undefined;
  if (rest === "" || rest[0] === ESC) return { length: 1, event: ESCAPE_KEY };
  // A sequence that was cut off is dropped rather than typed.
  if (sequence === "unfinished" && rest.length > 1) return { length: rest.length + 1 };
  const { length, event } = readCharacter(rest, 0, ALT);
  return { length: length + 1, event };
}

function readCharacter(text: string, start: number, modifiers: number): Decoded {
  const code = text.codePointAt(start) ?? 0;
  return { length: code > 0xffff ? 2 : 1, event: keyOfCode(code, modifiers) };
}

/** Reads what follows an Esc. Undefined means that it starts no sequence. */
function readSequence(text: string): Decoded | "unfinished" | undefined {
  if (text === "") return "unfinished";
  if (text[0] === "[") return readCsi(text);
  if (text[0] === "]") return readOsc(text);
  if (text[0] === "O") {
    if (text.length === 1) return "unfinished";
    const event = text[1] === "M" ? keyOfCode(13, 0) : keyOfSequence("", text.charAt(1));
    return event && { length: 2, event };
  }
  if (text[0] !== ESC) return undefined;
  // Some terminals send Alt+arrow as Esc and the arrow. Any other pair is Esc pressed twice.
  if (text === ESC || text === `${ESC}[`) return "unfinished";
  return /^.\[[A-D]/.test(text) ? { length: 3, event: keyOfSequence("1;3", text.charAt(2)) } : undefined;
}

function readCsi(text: string): Decoded | "unfinished" {
  const [whole = "", parameters = "", final] = /^\[([ -?]*)([@-~])?/.exec(text) ?? [];
  const length = whole.length;
  if (!final) return length === text.length ? "unfinished" : { length };
  if (parameters === "200" && final === "~") return { length, event: "paste" };
  if (parameters === "" && (final === "I" || final === "O")) {
    return { length, event: { kind: "focus", focused: final === "I" } };
  }
  return { length, event: parameters[0] === "<" ? mouseEvent(parameters, final) : keyOfSequence(parameters, final) };
}

function readOsc(text: string): Decoded | "unfinished" | undefined {
  if (text.length === 1) return "unfinished";
  const body = /^\](\d[ -~]*)/.exec(text)?.[1];
  if (body === undefined) return undefined;
  const after = text.slice(body.length + 1);
  if (after === "" || after === ESC) return "unfinished";
  const terminator = ["\x07", `${ESC}\\`].find((end) => after.startsWith(end));
  if (!terminator) return { length: body.length + 1 };
  return { length: body.length + 1 + terminator.length, event: { kind: "reply", body } };
}

function mouseEvent(parameters: string, final: string): MouseEvent | undefined {
  const [code = 0, column, row] = /^<(\d+);(\d+);(\d+)$/.exec(parameters)?.slice(1).map(Number) ?? [];
  if (!column || !row || code > 127) return undefined;
  const place = { kind: "mouse", x: column - 1, y: row - 1 } as const;
  if (code & 64) {
    const sideways = code & 2;
    return sideways ? undefined : { ...place, button: "none", action: code & 1 ? "wheelDown" : "wheelUp" };
  }
  const action = final === "m" ? "release" : code & 32 ? "drag" : "press";
  return { ...place, button: BUTTONS[code & 3] ?? "none", action };
}

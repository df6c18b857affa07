export interface KeyEvent {
  kind: "key";
  /** As bindings spell it: "a", "A", "?", "space", "enter", "pageup", "ctrl+o", "ctrl+alt+shift+left". */
  name: string;
  /** What it types, if anything. */
  text?: string;
}

interface PasteEvent {
  kind: "paste";
  text: string;
}

/** A paste passed the limit. All of it is dropped. */
interface OversizedPasteEvent {
  kind: "oversizedPaste";
}

/** Cells count from 0. A component gets them from its own corner, and keeps a drag even outside its area. */
export interface MouseEvent {
  kind: "mouse";
  action: "press" | "drag" | "release" | "wheelUp" | "wheelDown";
  button: "left" | "middle" | "right" | "none";
  x: number;
  y: number;
}

/** The terminal's window gained or lost the focus. */
interface FocusEvent {
  kind: "focus";
  focused: boolean;
}

/** The terminal's answer to a query: the body of an OSC string. */
interface ReplyEvent {
  kind: "reply";
  body: string;
}

export type InputEvent = KeyEvent | PasteEvent | OversizedPasteEvent | MouseEvent | FocusEvent | ReplyEvent;

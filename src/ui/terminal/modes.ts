/** Alternate screen, saved title, no wrapping, bracketed paste, focus reports, and both extended key protocols. */
export const MODES_ON = "\x1b[?1049h\x1b[22;2t\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[>4;2m\x1b[>5u";

/** Presses, drags and the wheel, in SGR form. */
export const MOUSE_ON = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
export const MOUSE_OFF = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

/** Undoes every mode that the UI sets, also in the middle of a frame. */
export const MODES_OFF = `\x1b[?2026l${MOUSE_OFF}\x1b[<u\x1b[>4m\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[23;2t\x1b[?1049l`;

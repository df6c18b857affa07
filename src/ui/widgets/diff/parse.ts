export interface CodeLine {
  kind: "context" | "added" | "removed";
  text: string;
  /** Its numbers before and after the change. */
  before: number;
  after: number;
  /** The file's extension, or its name if it has none. */
  language: string;
}

export interface FileLine {
  kind: "file";
  path: string;
  change: "created" | "deleted" | "changed";
  added: number;
  removed: number;
}

/** `gap` stands between hunks. `note` is anything else, such as a change of mode or "Binary files differ". */
export type DiffLine = CodeLine | FileLine | { kind: "gap" } | { kind: "note"; text: string };

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const NOISE = /^(index [0-9a-f]|Index: |={10,}$|$)/;
const KINDS: Record<string, CodeLine["kind"]> = { "+": "added", "-": "removed", " ": "context", "": "context" };

/** Reads a unified diff for the screen. Unlike a parser for applying one, it takes a diff that was cut short. */
export function parseDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let file: FileLine | undefined;
  /** A git header has opened `file`, and its `---` and `+++` lines may follow. */
  let inHeader = false;
  let oldPath = "";
  let language = "";
  let [before, after, beforeLeft, afterLeft] = [0, 0, 0, 0];
  const open = (path: string): FileLine => {
    const opened: FileLine = { kind: "file", path, change: "changed", added: 0, removed: 0 };
    lines.push(opened);
    return opened;
  };
  for (const text of diff.replace(/\n$/, "").split(/\r?\n/)) {
    const kind = beforeLeft > 0 || afterLeft > 0 ? KINDS[text.charAt(0)] : undefined;
    const hunk = kind ? null : HUNK.exec(text);
    if (kind) {
      lines.push({ kind, text: text.slice(1).replace(/^\ufeff|\r$/g, ""), before, after, language });
      if (kind !== "added") [before, beforeLeft] = [before + 1, beforeLeft - 1];
      if (kind !== "removed") [after, afterLeft] = [after + 1, afterLeft - 1];
      if (file && kind !== "context") file[kind]++;
    } else if (hunk) {
      if (file && file.added + file.removed > 0) lines.push({ kind: "gap" });
      [before, beforeLeft] = [Number(hunk[1]), Number(hunk[2] ?? 1)];
      [after, afterLeft] = [Number(hunk[3]), Number(hunk[4] ?? 1)];
    } else if (text.startsWith("diff --git ")) {
      file = open(pathOf(text.slice(text.search(/ "?b\//) + 1)));
      [inHeader, beforeLeft, afterLeft] = [true, 0, 0];
    } else if (text.startsWith("--- ")) {
      oldPath = pathOf(text.slice(4));
    } else if (text.startsWith("+++ ")) {
      const newPath = pathOf(text.slice(4));
      file = inHeader && file ? file : open(newPath);
      file.path = newPath === "/dev/null" ? oldPath : newPath;
      file.change = newPath === "/dev/null" ? "deleted" : oldPath === "/dev/null" ? "created" : "changed";
      language = file.path.split(/[./]/).at(-1) ?? "";
      inHeader = false;
    } else if (file && /^(new|deleted) file mode 100644$/.test(text)) {
      file.change = text.startsWith("new") ? "created" : "deleted";
    } else if (!NOISE.test(text)) {
      lines.push({ kind: "note", text });
    }
  }
  return lines;
}

export function isCode(line: DiffLine | undefined): line is CodeLine {
  return line?.kind === "context" || line?.kind === "added" || line?.kind === "removed";
}

/** A name with unusual characters comes quoted, with its bytes in octal. */
function pathOf(field: string): string {
  const [name = ""] = field.split("\t");
  const bytes = (escapes: string): string =>
    Buffer.from(escapes.match(/\d+/g)?.map((octal) => Number.parseInt(octal, 8)) ?? []).toString();
  const unquoted = name.startsWith('"')
    ? name.slice(1, -1).replace(/\\([\\"])|(?:\\[0-7]{3})+/g, (escapes, literal?: string) => literal ?? bytes(escapes))
    : name;
  return unquoted.replace(/^[ab]\//, "");
}

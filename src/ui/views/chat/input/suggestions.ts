import type { Scope } from "../../../../core/plugins/scope.ts";
import type { CommandRow } from "../../../host.ts";
import { type Line, span } from "../../../text/line.ts";
import { markRanges, type TextRange } from "../../../text/marks.ts";
import type { Draft } from "../../../widgets/editor/draft.ts";
import type { PathMatch } from "./file-index.ts";

/** The word at the cursor that can be completed. `query` is what stands between its sign and the cursor. */
export interface Trigger {
  sign: "/" | "@";
  start: number;
  end: number;
  query: string;
}

export interface Suggestion {
  /** What replaces the word. */
  insert: string;
  label: Line;
  detail?: Line;
  /** It is plainly what was typed, so Enter need not stop at completing it. */
  complete: boolean;
  /** A command that needs no arguments. */
  runnable?: boolean;
}

const LONGEST_QUERY = 500;

export function triggerAt({ text, folds }: Draft, cursor: number): Trigger | undefined {
  const from = Math.max(cursor - LONGEST_QUERY, folds.findLast(({ end }) => end <= cursor)?.end ?? 0);
  const before = text.slice(from, cursor);
  const limit = Math.min(cursor + LONGEST_QUERY, folds.find(({ start }) => start >= cursor)?.start ?? text.length);
  const end = cursor + (/^[\w./"-]*/.exec(text.slice(cursor, limit))?.[0].length ?? 0);
  if (from === 0 && /^\/[^\s/]*$/.test(before)) return { sign: "/", start: 0, end, query: before.slice(1) };
  // An address such as a@b.c is no mention, but Chinese puts no space before one.
  const mention = /(?<![\w.@/-])@(?:"([^"\n]*)|([^\s"@，。；：！？]*))$/.exec(before);
  return mention ? { sign: "@", start: from + mention.index, end, query: mention[1] ?? mention[2] ?? "" } : undefined;
}

export function suggestCommands(commands: readonly CommandRow[], query: string): Suggestion[] {
  const wanted = query.toLowerCase();
  const rankOf = ({ id, aliases, title }: CommandRow): number =>
    [
      [id, ...aliases].includes(query),
      id.startsWith(wanted),
      aliases.some((alias) => alias.startsWith(wanted)),
      id.toLowerCase().includes(wanted),
      title.toLowerCase().includes(wanted),
    ].indexOf(true);
  return commands
    .map((command) => ({ command, rank: command.id.includes(".") ? -1 : rankOf(command) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || (a.command.id < b.command.id ? -1 : 1))
    .map(({ command: { id, usage, title, unavailable }, rank }) => {
      const at = id.toLowerCase().indexOf(wanted);
      const name = markRanges([span(`/${id}`)], at < 0 ? [] : [[at + 1, at + 1 + wanted.length]], "accent bold");
      const runnable = !usage?.startsWith("<");
      return {
        runnable,
        insert: `/${id} `,
        label: usage ? [...name, span(` ${usage}`, "faint")] : name,
        detail: [span(title, unavailable ? "faint" : "muted")],
        // A loose match is never run unseen.
        complete: rank === 0 || (rank <= 2 && query !== "" && runnable),
      };
    });
}

/** Gives what is known at once, and again when the workspace has been listed anew. */
export async function* suggestPaths(
  scope: Scope,
  query: string,
  env: NodeJS.ProcessEnv,
  wanted: () => boolean,
): AsyncIterable<Suggestion[]> {
  const { FileIndex, listFolder } = await import("./file-index.ts");
  const folder = query.slice(0, query.lastIndexOf("/") + 1);
  const outside = /^(\/|~\/|\.\.?\/)/.test(query);
  const index = FileIndex.of(scope.workspace);
  const nearby = await listFolder(scope.resolve(folder || "."), folder, query.slice(folder.length));
  const current = (): Suggestion[] => {
    const indexed = outside || !query || (query === folder && nearby.length > 0) ? [] : index.search(query);
    const known = new Set(indexed.map(({ path }) => path));
    const all = [...indexed, ...nearby.filter(({ path }) => !known.has(path))];
    const exactFirst = all.sort((a, b) => Number(b.path === query) - Number(a.path === query));
    return exactFirst.map((match) => pathSuggestion(match, query));
  };
  if (!wanted()) return;
  yield current();
  if (!outside && (await index.refresh(env)) && wanted()) yield current();
}

function pathSuggestion({ path, indexes }: PathMatch, query: string): Suggestion {
  const isFolder = path.endsWith("/");
  const name = path.lastIndexOf("/", path.length - 2) + 1;
  const ranges = indexes.toSorted((a, b) => a - b).map((index): TextRange => [index, index + 1]);
  // Indexes count code units, and marking half of an emoji would break it.
  const whole = /[\ud800-\udfff]/.test(path) ? [] : ranges;
  const quoted = /[\s@，。；：！？]/.test(path) ? `"${path}${isFolder ? "" : '"'}` : path;
  return {
    insert: `@${quoted}${isFolder ? "" : " "}`,
    label: markRanges([span(path.slice(0, name), "muted"), span(path.slice(name))], whole, "accent bold"),
    complete: path === query,
  };
}

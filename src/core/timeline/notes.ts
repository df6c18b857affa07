import type { MoveResult, Plan } from "./types.ts";

// What the model is told when files move under it. Notes name paths, and never quote what files hold.

const MAX_NAMED = 40;
const REREAD = "Read a file again before you edit it or rely on what you saw of it.";

function listing(heading: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const rest = paths.length > MAX_NAMED ? [`- and ${paths.length - MAX_NAMED} more`] : [];
  return [`${heading}:`, ...paths.slice(0, MAX_NAMED).map((path) => `- ${path}`), ...rest];
}

function fileLines({ written, deleted, conflicts, failed }: MoveResult): string[] {
  const where = (markers: boolean): string[] => conflicts.filter((c) => c.markers === markers).map(({ path }) => path);
  const unwritten = failed.map(({ path }) => path);
  return [
    ...listing("Written", written),
    ...listing("Deleted", deleted),
    ...listing("Now holding conflict markers, which need resolving", where(true)),
    ...listing("Left as they were, because of a conflict", where(false)),
    ...listing("Could not be written", unwritten),
  ];
}

/** Undefined when the files are as the conversation last saw them. */
export function moveNote(
  plan: Pick<Plan, "kind" | "head" | "files" | "basis">,
  result: MoveResult,
): string | undefined {
  const { merge, leftBehind, midReply } = plan.basis;
  if (merge) return [merge.summary, ...fileLines(result), REREAD].join("\n");
  if (!plan.head) {
    const lines = fileLines(result);
    const what = plan.kind === "return" ? "took another branch's changes out of the folder" : "restored files";
    const opening = `The user ${what}, and kept this conversation. These files may not be as you last saw them.`;
    return lines.length > 0 ? [opening, ...lines, REREAD].join("\n") : undefined;
  }
  const restored = new Set([...result.written, ...result.deleted]);
  for (const { path } of result.conflicts) restored.delete(path);
  const merged = plan.files.filter((file) => file.merged).map(({ path }) => path);
  const differing = [...new Set([...leftBehind.filter((path) => !restored.has(path)), ...merged])];
  const lines = [
    ...(midReply ? ["The user rewound to this point. The tool calls above that have no result were not run."] : []),
    ...listing(
      "The user moved the conversation to this point. These files hold changes that it does not show",
      differing,
    ),
  ];
  return lines.length > 0 ? [...lines, REREAD].join("\n") : undefined;
}

export function newFolderNote(from: string, to: string): string {
  return (
    `This conversation now works in a folder of its own: ${to}\n` +
    `It holds a copy of the files of ${from}, which belongs to another branch and must not be changed. ` +
    "Use the new folder, or relative paths, from here on."
  );
}

export function sharedFolderNote(opening: string, paths: readonly string[]): string {
  return [...listing(opening, paths), REREAD].join("\n");
}

import { hunkLines, textHunks } from "../../text-diff.ts";
import { MB } from "../entries.ts";
import type { Entry, LineDiff } from "../types.ts";
import type { Objects } from "./objects.ts";

const MAX_TEXT_BYTES = 4 * MB;

function textOf(objects: Objects, entry: Entry): string | undefined {
  if (entry.kind === "link") return Buffer.from(entry.target).toString("latin1");
  if (entry.kind !== "file") return entry.kind === "uncaptured" ? undefined : "";
  if (entry.size > MAX_TEXT_BYTES) return undefined;
  const bytes = objects.get(entry.hash);
  return bytes.includes(0) ? undefined : bytes.toString("latin1");
}

export async function compare(objects: Objects, before: Entry, after: Entry): Promise<LineDiff | undefined> {
  const [old, next] = [textOf(objects, before), textOf(objects, after)];
  const hunks = old === undefined || next === undefined ? undefined : await textHunks(old, next);
  if (!hunks) return undefined;
  const lines = hunkLines(hunks);
  const count = (sign: string): number => lines.reduce((sum, line) => sum + Number(line.startsWith(sign)), 0);
  return { hunks: lines.join("\n"), added: count("+"), removed: count("-") };
}

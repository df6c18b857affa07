import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";
import type { Project } from "../session/project.ts";

const HOUR_MS = 60 * 60 * 1000;

function stampOf({ dataDir }: Project): string {
  return join(dataDir, "next-sweep");
}

/** When a project is next to be swept; 0 if it never has been. */
export function dueAt(project: Project): number {
  return Date.parse(unlessMissing(() => readFileSync(stampOf(project), "utf8")) ?? "") || 0;
}

/** For a day, or for an hour if space is waiting to be freed. */
export function putOff(project: Project, { deferred }: { deferred: boolean }): void {
  const due = new Date(Date.now() + (deferred ? HOUR_MS : 24 * HOUR_MS));
  writeFileSync(stampOf(project), due.toISOString(), { mode: 0o600 });
}

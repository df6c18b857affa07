import { isAbsolute, join } from "node:path";
import type { Scope } from "timeloom/plugin";

export interface GlobInput {
  pattern: string;
  path?: string;
}

/** The folder that a pattern's fixed beginning leads to, which is what permission is asked for, and the rest of it. */
export function globStart({ pattern, path }: GlobInput, scope: Scope): { root: string; pattern: string } {
  const segments = pattern.split("/");
  if (segments.length === 1) return { root: scope.resolve(path || "."), pattern: `**/${pattern}` };
  const wild = segments.findIndex((segment) => /[*?[{(\\]/.test(segment));
  const rest = segments.splice(wild);
  const fixed = segments.length > 0 ? `${segments.join("/")}/` : "";
  const root = isAbsolute(fixed) || fixed.startsWith("~/") ? fixed : join(path || ".", fixed);
  return { root: scope.resolve(root), pattern: rest.join("/") || "*" };
}

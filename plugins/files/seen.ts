import { hash } from "node:crypto";
import { realPath, type Scope, shownPath } from "timeloom/plugin";
import * as v from "valibot";

// What the model last saw of each file. It is kept on the timeline, so it holds after a resume, rewind or fork.

const Seen = v.object({ hash: v.string(), encoding: v.optional(v.string()) });
export type Seen = v.InferOutput<typeof Seen>;

/** Relative, so that a branch finds its parent's entries in its own folder. */
function keyOf(scope: Scope, path: string): string {
  return `files.seen:${shownPath(realPath(scope.workspace), realPath(path))}`;
}

export function fingerprint(bytes: Buffer): string {
  return hash("sha256", bytes, "base64url").slice(0, 22);
}

export function lastSeen(scope: Scope, path: string): Seen | undefined {
  const stored = scope.getState(keyOf(scope, path));
  return v.is(Seen, stored) ? stored : undefined;
}

export function markSeen(scope: Scope, path: string, bytes: Buffer, encoding: string | undefined): void {
  scope.setState(keyOf(scope, path), { hash: fingerprint(bytes), encoding });
}

import type { Scope } from "../plugins/scope.ts";
import type { DiffSide } from "./timeline.ts";

/** What the user means by one side of a diff: a point of this session, or else a session by its id or name. */
export function diffSide({ timeline, sessions }: Pick<Scope, "timeline" | "sessions">, ref: string): DiffSide {
  const point = timeline.find(ref);
  if (point) return point;
  const [session, ...others] = sessions.find(ref);
  return session && others.length === 0 ? timeline.of(sessions.read(session.id)) : timeline.point(ref);
}

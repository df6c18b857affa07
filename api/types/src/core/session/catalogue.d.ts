import { type SessionSummary } from "./listing.ts";
import { type Project } from "./project.ts";
import type { SessionState } from "./state.ts";
/** Finds stored sessions, in one project first and then in all the others. */
export declare class SessionCatalogue {
  #private;
  constructor(home: string, project: Project);
  /** Why some of the logs that were looked at are not listed. */
  get problems(): string[];
  /** This project first. */
  projects(): Project[];
  projectOf(id: string): Project;
  /** Newest first. */
  list(all: boolean, open?: readonly SessionState[]): SessionSummary[];
  find(reference: string): SessionSummary[];
  /** The id of the one session that `reference` means. */
  resolve(reference: string): string;
  /** The id of the newest session here. Headless ones count only with `headless`. */
  newest({ headless }: { headless: boolean }): string;
  remember(state: SessionState): void;
}

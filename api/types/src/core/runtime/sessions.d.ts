import { Runner, type SubagentRole } from "../agent/runner.ts";
import type { OpenReason } from "../hooks/catalogue.ts";
import type { Sessions } from "../plugins/scope.ts";
import { SessionCatalogue } from "../session/catalogue.ts";
import type { SessionSummary } from "../session/listing.ts";
import type { SessionMeta } from "../session/records.ts";
import { Session } from "../session/session.ts";
import { Signal } from "../signal.ts";
import type { BranchFolder } from "../workspace/branch-folder.ts";
import type { Runtime } from "./runtime.ts";
/** Opens a project's sessions, at most once each. Those of other projects get a runtime of their own. */
export declare class SessionRegistry implements Sessions {
  #private;
  readonly changed: Signal<void>;
  readonly catalogue: SessionCatalogue;
  constructor(runtime: Runtime);
  get opened(): Runner[];
  list({ all }?: { all?: boolean | undefined }): SessionSummary[];
  find(reference: string): SessionSummary[];
  search(
    text: string,
    signal?: AbortSignal,
  ): AsyncGenerator<{
    id: string;
    excerpt: string;
  }>;
  read(id: string): Session;
  open(
    id: string,
    {
      readOnly,
    }?: {
      readOnly?: boolean | undefined;
    },
  ): Promise<Runner>;
  create({ id, workspace, meta }?: Parameters<Sessions["create"]>[0]): Promise<Runner>;
  update(id: string, meta: SessionMeta): void;
  /** Gives a session its runner. If that fails, the session is closed. */
  adopt(
    session: Session,
    reason: OpenReason,
    {
      role,
      folder,
    }?: {
      role?: SubagentRole;
      folder?: BranchFolder;
    },
  ): Promise<Runner>;
  /** The last step of closing a runner. */
  release(runner: Runner): void;
  close(): Promise<void>;
}

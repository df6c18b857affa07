import { Session } from "../session/session.ts";
import { type BranchFolder } from "../workspace/branch-folder.ts";
import type { Notice } from "./activity.ts";
import { TimelineContext } from "./context.ts";
import type { ForkOptions, Plan } from "./types.ts";
export interface Fork {
  /** Open for writing. */
  session: Session;
  /** Its own folder, which is still being filled. */
  folder: BranchFolder | undefined;
}
export declare function fork(context: TimelineContext, options: ForkOptions): Promise<Fork>;
/** What other branches of this session have changed in its folder since it last worked there. */
export declare function siblingNotices({ session, ledger, activity }: TimelineContext): Notice[];
/** Takes the siblings' changes out of the folder. Hand edits stay, as in a rewind. */
export declare function planReturn(context: TimelineContext): Promise<Plan>;
/** Goes on with the folder as the siblings left it, and tells the model. */
export declare function keepFiles(context: TimelineContext, { files }: Plan): void;
/** Gives the session a folder that holds its files as they are now, but for what its siblings changed. */
export declare function moveToOwnFolder(context: TimelineContext): Promise<BranchFolder>;
export declare function hasOwnFolder({ options, session }: TimelineContext): boolean;
export declare function removeFolder(context: TimelineContext): Promise<void>;
/** Writes a branch's folder again from its last snapshot if it was removed, or finishes making it. */
export declare function rebuildFolder(context: TimelineContext): Promise<BranchFolder | undefined>;

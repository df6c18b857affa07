import { type Leaf } from "./tree.ts";
/** One thing in a project that can run code, grant permission or redirect the API key. Trust is bound to all of it. */
export interface Grant {
  /** Relative to the project. */
  file: string;
  key: string;
  value: string;
}
/** The settings of a project's file, each with the grant that it needs, if any. */
export declare function withGrants(
  file: string,
  data: unknown,
): (Leaf & {
  grant: Grant | undefined;
})[];
export declare const PROJECT_PLUGINS = ".timeloom/plugins";
/** One grant covers the whole folder, because a plugin can import the files beside it. */
export declare function projectPluginsGrant(root: string): Grant | undefined;

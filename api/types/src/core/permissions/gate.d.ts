import type { SettingsStore } from "../config/store.ts";
import { Signal } from "../signal.ts";
import { type ActiveRule } from "./policy.ts";
import type { PermissionMode, PermissionRequest, Verdict } from "./types.ts";
export interface GateOptions {
  workspace(): string;
  /** The folders that this branch's own folder stands in for. Empty for a session that works in the project itself. */
  parentFolders(): readonly string[];
  home: string;
  projectRoot: string;
  settings: SettingsStore;
  /** Settings files and plugins outside the usual places, such as those of `--settings` and `--plugin-dir`. */
  protectedPaths?: readonly string[];
  mode?: PermissionMode | undefined;
  /** For a subagent, which shares its parent's grants and follows its mode. */
  parent?: PermissionGate | undefined;
}
/** Decides whether one session's tool calls run, ask or are refused. */
export declare class PermissionGate {
  #private;
  /** The mode or the session's grants changed. */
  readonly changed: Signal<void>;
  constructor(options: GateOptions);
  get mode(): PermissionMode;
  set mode(mode: PermissionMode);
  /** Every rule in force. Throws if a deny or ask rule cannot be read, since going on would ignore it. */
  rules(): ActiveRule[];
  /** Allows these until the session closes, or saves them in the project's local settings. */
  grant(rules: readonly string[], lasting: "session" | "always"): Promise<void>;
  /** Takes back a grant that was made for this session. */
  revoke(rule: string): void;
  judge({ tool, access }: PermissionRequest): Promise<Verdict>;
  /** What stands once plugins have had their say: `dontAsk` mode refuses what would ask. */
  finalVerdict(verdict: Verdict): Verdict;
  /**
   * For a search that has been allowed to start at `root`: whether it may show a file that it finds there,
   * without following links. Deny rules hide files, and so do ask rules that the user has not just answered.
   */
  readFilter(tool: string, root: string): Promise<(path: string) => boolean>;
}

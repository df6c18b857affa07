export interface Folders {
  workspace: string;
  /** The folders that this branch's own folder stands in for. */
  parents: readonly string[];
  /** `$TIMELOOM_HOME`. */
  home: string;
  additional: readonly string[];
  /** Settings files and plugins that are kept elsewhere. */
  protected: readonly string[];
}
export declare function expandHome(path: string): string;
/** Says what kind of place a path is, for one session at one moment. */
export declare class Places {
  #private;
  /** With links resolved. */
  readonly workspace: string;
  constructor(folders: Folders);
  /** The real path, and the same file in each folder that this branch stands in for, so that rules carry over. */
  namesOf(real: string): string[];
  /** Whether a real path is in the workspace or an added folder. */
  isOpen(real: string): boolean;
  /** Timeloom's keys, logs and settings. A branch's folder is kept among them, but is not one of them. */
  isOwnData(real: string): boolean;
  isProtected(path: string, real: string): boolean;
  /** The parent folder that holds `real`, unless the path is this branch's own. */
  parentHolding(real: string): string | undefined;
  /** The parent folder that a command spells out, in full or from `~`. */
  parentNamedIn(command: string): string | undefined;
}

import { Signal, type Unsubscribe } from "../signal.ts";
import { type Grant } from "./grants.ts";
import { type Origin, type SaveTarget, type SettingsOptions } from "./layers.ts";
import type { Settings } from "./schema.ts";
import { type KeyPath } from "./tree.ts";

export type { Origin, SaveTarget, SettingsFlags, SettingsOptions } from "./layers.ts";
export interface SourcedRule extends Origin {
  rule: string;
}
export interface ProjectTrust {
  /** What the project's files ask for and the user has not trusted. It has no effect. */
  readonly pending: readonly Grant[];
  /** Whether `.timeloom/plugins` holds plugins that may be loaded. */
  readonly plugins: boolean;
  has(grant: Grant): boolean;
  /** Trusts exactly these, which the user has been shown. */
  accept(grants: readonly Grant[]): Promise<void>;
  revoke(): Promise<void>;
}
/** Reads the settings. Throws a UserError if a file is broken: carrying on would drop its permission rules. */
export declare function openSettings(options: SettingsOptions): SettingsStore;
export declare class SettingsStore {
  #private;
  /** The settings, or what waits for trust, changed. */
  readonly changed: Signal<{
    $schema?: string | undefined;
    version: 1;
    model?: string | undefined;
    effort?: "high" | "low" | "max" | "medium" | "xhigh" | undefined;
    language: "auto" | "en" | "zh";
    theme: string;
    ui: {
      asciiBorders: boolean;
      ambiguousWidth: 1 | 2;
      mouse: boolean;
      bell: boolean;
      prefix: string;
    };
    keybindings: {
      [x: string]: {
        [x: string]: string | null;
      };
    };
    env: {
      [x: string]: string;
    };
    permissions: {
      allow: string[];
      ask: string[];
      deny: string[];
      defaultMode: "acceptEdits" | "bypassPermissions" | "default" | "dontAsk" | "plan";
      additionalDirectories: string[];
    };
    cleanupPeriodDays: number;
    retention: {
      maxSizeMb: number;
    };
    checkpoints: {
      maxFileMb: number;
      exclude: string[];
    };
    branches: {
      setup?: string | undefined;
      copy: string[];
    };
    compaction: {
      strategy: string;
      auto: boolean;
      threshold: number;
    };
    network: {
      maxRetries: number;
      stallSeconds: number;
    };
    profile?: string | undefined;
    profiles: {
      [x: string]: {
        baseUrl: string;
        authHeader?: "bearer" | "both" | "x-api-key" | undefined;
        apiKeyEnv?: string | undefined;
        contextWindow?: number | undefined;
        maxOutput?: number | undefined;
        thinking?: "adaptive" | "auto" | "disabled" | "enabled" | "none" | undefined;
        keepThinking?: boolean | undefined;
        model?: string | undefined;
      };
    };
    plugins: {
      [x: string]: {
        enabled?: boolean | undefined;
        options?:
          | {
              [x: string]: unknown;
            }
          | undefined;
      };
    };
    hooks: {
      Notification?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      PermissionRequest?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      PostCompact?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      PostToolUse?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      PreCompact?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      PreToolUse?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      SessionEnd?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      SessionStart?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      Stop?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      SubagentStop?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
      UserPromptSubmit?:
        | {
            matcher?: string | undefined;
            hooks: {
              type: "command";
              command: string;
              timeout?: number | undefined;
            }[];
          }[]
        | undefined;
    };
    mcpServers: {
      [x: string]: {
        type?: string | undefined;
        command?: string | undefined;
        args?: string[] | undefined;
        env?:
          | {
              [x: string]: string;
            }
          | undefined;
        url?: string | undefined;
        headers?:
          | {
              [x: string]: string;
            }
          | undefined;
        timeout?: number | undefined;
        disabled?: boolean | undefined;
      };
    };
  }>;
  /** A watched file became unusable. The settings stay as they were. */
  readonly problem: Signal<string>;
  constructor(options: SettingsOptions);
  /** The same object until something changes, so it can key a cache. */
  get current(): Settings;
  /** The launch environment with the `env` setting over it. It holds the API key. */
  get env(): NodeJS.ProcessEnv;
  get trust(): ProjectTrust;
  /** Each layer that sets `key`, weakest first. */
  origins(key: string | KeyPath): (Origin & {
    value: unknown;
  })[];
  /** The entries of a permission list, each with where it came from. */
  rules(list: "allow" | "ask" | "deny" | "additionalDirectories"): SourcedRule[];
  file(target: SaveTarget): string;
  /** Saves one value; undefined removes it. */
  set(key: string | KeyPath, value: unknown, target?: SaveTarget): Promise<void>;
  /** Adds to a list in one file the items that it lacks. */
  append(key: string | KeyPath, items: readonly string[], target?: SaveTarget): Promise<void>;
  /** Takes an item out of a list in one file. */
  remove(key: string | KeyPath, item: string, target: SaveTarget): Promise<void>;
  /** Reads the files again. If one is broken this throws, and the settings stay as they were. */
  reload(): void;
  /** Reloads whenever a file changes. */
  watch(): Unsubscribe;
}

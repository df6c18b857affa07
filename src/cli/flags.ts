import { resolve } from "node:path";
import type { Effort } from "../core/model/provider.ts";
import { expandHome } from "../core/permissions/real-path.ts";
import { splitRules } from "../core/permissions/rule.ts";
import type { PermissionMode } from "../core/permissions/types.ts";
import type { RuntimeOptions } from "../core/runtime/runtime.ts";

/** The flags that shape how agents work. */
export interface AgentFlags {
  model?: string;
  effort?: Effort;
  permissionMode?: PermissionMode | "manual";
  dangerouslySkipPermissions?: boolean;
  /** commander gives both spellings of these two the same key. */
  allowedTools?: string[];
  disallowedTools?: string[];
  addDir?: string[];
  maxTurns?: number;
  settings?: string;
  mcpConfig?: string[];
  appendSystemPrompt?: string;
  pluginDir?: string[];
  plugins?: boolean;
}

/** The flags that choose the session. */
export interface SessionFlags {
  continue?: boolean;
  resume?: string | true;
  forkSession?: boolean;
  name?: string;
  fromPr?: string;
  sessionId?: string;
  worktree?: string | true;
  /** For `attach`: brings back the other panes, as --continue does. */
  restoreLayout?: boolean;
}

export interface PrintFlags {
  print?: boolean;
  outputFormat?: "text" | "json" | "stream-json";
  includePartialMessages?: boolean;
}

export type MainFlags = AgentFlags & SessionFlags & PrintFlags;

/** Paths are made absolute, because a session that is resumed from elsewhere opens another project with these flags. */
export function runtimeOptions(flags: AgentFlags, cwd: string): Partial<RuntimeOptions> {
  const { model, effort, appendSystemPrompt, maxTurns } = flags;
  const absolute = (path: string): string => resolve(cwd, expandHome(path));
  const fileOrJson = (value: string): string => (value.trimStart().startsWith("{") ? value : absolute(value));
  const settings = flags.settings && fileOrJson(flags.settings);
  const mcpConfig = flags.mcpConfig?.map(fileOrJson);
  const mode = flags.dangerouslySkipPermissions ? "bypassPermissions" : flags.permissionMode;
  const permissions = {
    allow: flags.allowedTools?.flatMap(splitRules),
    deny: flags.disallowedTools?.flatMap(splitRules),
    additionalDirectories: flags.addDir?.map(absolute),
    defaultMode: mode === "manual" ? "default" : mode,
  } as const;
  return {
    flags: { settings, mcpConfig, overrides: { model, effort, permissions } },
    pluginDirs: flags.pluginDir?.map(absolute),
    userPlugins: flags.plugins,
    appendSystemPrompt,
    maxTurns,
  };
}

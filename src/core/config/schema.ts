import * as v from "valibot";
import { EFFORTS } from "../model/provider.ts";
import { isRule } from "../permissions/rule.ts";
import { PERMISSION_MODES } from "../permissions/types.ts";

/** The format of settings files. A file that names a higher one is refused. */
export const SETTINGS_VERSION = 1;

/** The description reaches editors through the JSON Schema, and the table in docs/settings.md. */
function about<Schema extends v.GenericSchema>(
  description: string,
  schema: Schema,
): v.SchemaWithPipe<readonly [Schema, v.DescriptionAction<v.InferOutput<Schema>, string>]> {
  return v.pipe(schema, v.description(description));
}

const Name = v.pipe(v.string(), v.nonEmpty());
const Strings = v.array(Name);
/** A deny or ask rule that cannot be read would protect nothing. An allow rule that cannot be read is skipped. */
const Restrictions = v.array(v.pipe(v.string(), v.check(isRule, "Tool | Tool(specifier)")));
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Positive = v.pipe(v.number(), v.gtValue(0));
const Variables = v.record(v.string(), v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String)));

export const HOOK_EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "Stop",
  "SubagentStop",
  "PreCompact",
  "PostCompact",
  "Notification",
  "SessionEnd",
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

export const ShellHook = v.strictObject({ type: v.literal("command"), command: Name, timeout: v.optional(Positive) });
export type ShellHook = v.InferOutput<typeof ShellHook>;

/** Other programs read the same `.mcp.json` and add keys of their own, so unknown keys are let through. */
export const McpServer = v.object({
  type: v.optional(v.string()),
  command: v.optional(Name),
  args: v.optional(v.array(v.string())),
  env: v.optional(Variables),
  url: v.optional(Name),
  headers: v.optional(Variables),
  timeout: v.optional(about("Milliseconds that one tool call may take.", Positive)),
  disabled: v.optional(v.boolean()),
});
export type McpServer = v.InferOutput<typeof McpServer>;

export const Profile = v.strictObject({
  baseUrl: v.pipe(v.string(), v.url()),
  authHeader: v.optional(v.picklist(["bearer", "x-api-key", "both"])),
  apiKeyEnv: v.optional(Name),
  contextWindow: v.optional(Count),
  maxOutput: v.optional(Count),
  thinking: v.optional(v.picklist(["auto", "adaptive", "enabled", "disabled", "none"])),
  keepThinking: v.optional(v.boolean()),
  model: v.optional(Name),
});
export type Profile = v.InferOutput<typeof Profile>;

/** The settings in force. A file holds any part of them; `config/defaults.json` supplies the rest. */
export const Settings = v.strictObject({
  $schema: v.optional(about("Where editors find the JSON Schema.", v.string())),
  version: about("The format of this file.", v.literal(SETTINGS_VERSION)),
  model: v.optional(about("A model id, or an alias such as `sonnet`.", Name)),
  effort: v.optional(about("How hard the model thinks.", v.picklist(EFFORTS))),
  language: about("The language of the interface; `auto` follows the locale.", v.picklist(["auto", "en", "zh"])),
  theme: about("The name of a theme.", Name),
  ui: v.strictObject({
    asciiBorders: about("Draw borders with ASCII characters.", v.boolean()),
    ambiguousWidth: about("Cells that the terminal gives to ambiguous-width characters.", v.picklist([1, 2])),
    mouse: about("Take mouse events.", v.boolean()),
    bell: about("Ring when a pane needs you.", v.boolean()),
    prefix: about("The key that starts pane commands.", Name),
  }),
  keybindings: about(
    "By context, then by keys: a command id, or `null` to unbind.",
    v.record(v.string(), v.record(v.string(), v.nullable(Name))),
  ),
  env: about("Environment variables for Timeloom and the commands it runs.", Variables),
  permissions: v.strictObject({
    allow: about("Rules for calls that run without asking.", Strings),
    ask: about("Rules for calls that always ask.", Restrictions),
    deny: about("Rules for calls that are refused.", Restrictions),
    defaultMode: about("The permission mode of a new session.", v.picklist(PERMISSION_MODES)),
    additionalDirectories: about("Folders that count as part of the workspace.", Strings),
  }),
  cleanupPeriodDays: about("Days until an unused session is archived and its snapshots released.", Count),
  retention: v.strictObject({ maxSizeMb: about("The size cap of a project's snapshots.", Positive) }),
  checkpoints: v.strictObject({
    maxFileMb: about("Larger files are not captured.", Positive),
    exclude: about("Patterns, as in `.gitignore`, that are not captured.", Strings),
  }),
  branches: v.strictObject({
    setup: v.optional(about("A command that prepares a branch's new folder.", Name)),
    copy: about("More ignored folders to copy into a branch's new folder.", Strings),
  }),
  compaction: v.strictObject({
    strategy: about("The compactor to use: `summary`, `prune` or a plugin's.", Name),
    auto: about("Compact before the window fills.", v.boolean()),
    threshold: about(
      "The share of the window at which that happens.",
      v.pipe(v.number(), v.minValue(0.1), v.maxValue(0.95)),
    ),
  }),
  network: v.strictObject({
    maxRetries: about("How often a failed request is tried again.", v.pipe(v.number(), v.integer(), v.minValue(0))),
    stallSeconds: about("How long a reply may stay silent before it is tried again.", Positive),
  }),
  profile: v.optional(about("The entry of `profiles` to use.", Name)),
  profiles: about("Anthropic-compatible endpoints, by name.", v.record(v.string(), Profile)),
  plugins: about(
    "By plugin name: `enabled` and `options`.",
    v.record(
      v.string(),
      v.strictObject({ enabled: v.optional(v.boolean()), options: v.optional(v.record(v.string(), v.unknown())) }),
    ),
  ),
  hooks: about(
    "Shell commands to run, by event.",
    v.strictObject(
      v.entriesFromList(
        HOOK_EVENTS,
        v.optional(v.array(v.strictObject({ matcher: v.optional(v.string()), hooks: v.array(ShellHook) }))),
      ),
    ),
  ),
  mcpServers: about("MCP servers, by name.", v.record(v.string(), McpServer)),
});
export type Settings = v.InferOutput<typeof Settings>;

type DeepPartial<T> = T extends readonly unknown[] ? T : { [Key in keyof T]?: DeepPartial<T[Key]> };
export type SettingsPatch = DeepPartial<Settings>;

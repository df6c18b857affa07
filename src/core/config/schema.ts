import * as v from "valibot";
import { EFFORTS } from "../model/provider.ts";
import { isRule } from "../permissions/rule.ts";
import { PERMISSION_MODES } from "../permissions/types.ts";

/** The format of settings files. A file that names a higher one is refused. */
export const SETTINGS_VERSION = 1;

/** The English reaches editors through the JSON Schema, and the table in docs/settings.md. /config shows either. */
function about<Schema extends v.GenericSchema>(
  en: string,
  zh: string,
  schema: Schema,
): v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>> {
  return v.pipe(schema, v.description(en), v.metadata({ en, zh }));
}

const Name = v.pipe(v.string(), v.nonEmpty());
const Strings = v.array(Name);
const RuleText = v.pipe(v.string(), v.check(isRule, "Tool | Tool(specifier)"));
/** A deny or ask rule that cannot be read would protect nothing. An allow rule that cannot be read is named and skipped. */
const Restrictions = v.array(RuleText);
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

export const ShellHook = v.strictObject({
  type: v.literal("command"),
  command: Name,
  args: v.optional(v.array(v.string())),
  if: v.optional(RuleText),
  timeout: v.optional(Positive),
  async: v.optional(v.boolean()),
  onFailure: v.optional(v.string()),
});
export type ShellHook = v.InferOutput<typeof ShellHook>;

/** Other programs read the same `.mcp.json` and add keys of their own, so unknown keys are let through. */
export const McpServer = v.object({
  type: v.optional(v.string()),
  command: v.optional(Name),
  args: v.optional(v.array(v.string())),
  env: v.optional(Variables),
  url: v.optional(Name),
  headers: v.optional(Variables),
  timeout: v.optional(about("Milliseconds that one tool call may take.", "单次工具调用的时限（毫秒）。", Positive)),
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
  $schema: v.optional(about("Where editors find the JSON Schema.", "编辑器查找 JSON Schema 的位置。", v.string())),
  version: about("The format of this file.", "此文件的格式版本。", v.literal(SETTINGS_VERSION)),
  model: v.optional(about("A model id, or an alias such as `sonnet`.", "模型 ID 或别名（如 `sonnet`）。", Name)),
  effort: v.optional(about("How hard the model thinks.", "模型的思考强度。", v.picklist(EFFORTS))),
  language: about(
    "The language of the interface; `auto` follows the locale.",
    "界面语言；`auto` 跟随系统区域设置。",
    v.picklist(["auto", "en", "zh"]),
  ),
  theme: about("The name of a theme.", "主题名称。", Name),
  ui: v.strictObject({
    asciiBorders: about("Draw borders with ASCII characters.", "用 ASCII 字符绘制边框。", v.boolean()),
    ambiguousWidth: about(
      "Cells that the terminal gives to ambiguous-width characters.",
      "宽度不定的字符在终端中占几格。",
      v.picklist([1, 2]),
    ),
    mouse: about("Take mouse events.", "响应鼠标操作。", v.boolean()),
    bell: about("Ring when a pane needs you.", "窗格需要你处理时响铃。", v.boolean()),
    prefix: about("The key that starts pane commands.", "窗格命令的前缀键。", Name),
  }),
  keybindings: about(
    "By context, then by keys: a command id, or `null` to unbind.",
    "按上下文和按键列出：命令 ID，或用 `null` 解除绑定。",
    v.record(v.string(), v.record(v.string(), v.nullable(Name))),
  ),
  env: about(
    "Environment variables for Timeloom and the commands it runs.",
    "Timeloom 及其所运行命令的环境变量。",
    Variables,
  ),
  permissions: v.strictObject({
    allow: about("Rules for calls that run without asking.", "无需询问即可执行的调用规则。", Strings),
    ask: about("Rules for calls that always ask.", "总是询问的调用规则。", Restrictions),
    deny: about("Rules for calls that are refused.", "一律拒绝的调用规则。", Restrictions),
    defaultMode: about("The permission mode of a new session.", "新会话的权限模式。", v.picklist(PERMISSION_MODES)),
    additionalDirectories: about("Folders that count as part of the workspace.", "算作工作区一部分的文件夹。", Strings),
  }),
  cleanupPeriodDays: about(
    "Days until an unused session is archived and its snapshots released.",
    "会话闲置多少天后归档并释放其快照。",
    Count,
  ),
  retention: v.strictObject({
    maxSizeMb: about("The size cap of a project's snapshots.", "快照占用空间的上限。", Positive),
  }),
  checkpoints: v.strictObject({
    maxFileMb: about("Larger files are not captured.", "超过此大小的文件不会被记录。", Positive),
    exclude: about(
      "Patterns, as in `.gitignore`, that are not captured.",
      "不记录的路径模式，写法同 `.gitignore`。",
      Strings,
    ),
  }),
  branches: v.strictObject({
    setup: v.optional(about("A command that prepares a branch's new folder.", "用于初始化分支新文件夹的命令。", Name)),
    copy: about(
      "More ignored folders to copy into a branch's new folder.",
      "额外复制到分支新文件夹的被忽略文件夹。",
      Strings,
    ),
  }),
  compaction: v.strictObject({
    strategy: about(
      "The compactor to use: `summary`, `prune` or a plugin's.",
      "压缩策略：`summary`、`prune` 或插件提供的策略。",
      Name,
    ),
    auto: about("Compact before the window fills.", "在上下文窗口占满前自动压缩。", v.boolean()),
    threshold: about(
      "The share of the window at which that happens.",
      "窗口用到多大比例时自动压缩。",
      v.pipe(v.number(), v.minValue(0.1), v.maxValue(0.95)),
    ),
  }),
  network: v.strictObject({
    maxRetries: about(
      "How often a failed request is tried again.",
      "请求失败后最多重试几次。",
      v.pipe(v.number(), v.integer(), v.minValue(0)),
    ),
    stallSeconds: about(
      "How long a reply may stay silent before it is tried again.",
      "回复停顿多少秒后重试。",
      Positive,
    ),
  }),
  profile: v.optional(about("The entry of `profiles` to use.", "使用 `profiles` 中的哪一项。", Name)),
  profiles: about(
    "Anthropic-compatible endpoints, by name.",
    "兼容 Anthropic 的端点，按名称列出。",
    v.record(v.string(), Profile),
  ),
  plugins: about(
    "By plugin name: `enabled` and `options`.",
    "按插件名列出：`enabled` 和 `options`。",
    v.record(
      v.string(),
      v.strictObject({ enabled: v.optional(v.boolean()), options: v.optional(v.record(v.string(), v.unknown())) }),
    ),
  ),
  hooks: about(
    "Shell commands to run, by event.",
    "各事件触发时运行的 shell 命令。",
    v.strictObject(
      v.entriesFromList(
        HOOK_EVENTS,
        v.optional(v.array(v.strictObject({ matcher: v.optional(v.string()), hooks: v.array(ShellHook) }))),
      ),
    ),
  ),
  disableAllHooks: v.optional(about("Run no shell hooks.", "不运行任何 shell 钩子。", v.boolean())),
  mcpServers: about("MCP servers, by name.", "MCP 服务器，按名称列出。", v.record(v.string(), McpServer)),
  disabledMcpjsonServers: v.optional(
    about("The names of MCP servers that are not started.", "不启动的 MCP 服务器名称。", Strings),
  ),
});
export type Settings = v.InferOutput<typeof Settings>;

type DeepPartial<T> = T extends readonly unknown[] ? T : { [Key in keyof T]?: DeepPartial<T[Key]> };
export type SettingsPatch = DeepPartial<Settings>;

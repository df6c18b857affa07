import { PERMISSION_MODES } from "../permissions/types.ts";
import { HOOK_EVENTS, ShellHook } from "./schema.ts";
import { isTree, type Tree, valueAt } from "./tree.ts";

// Claude Code's files hold much that means nothing here. That is left out; what is taken is validated like our own.

function pick(value: unknown, keys: readonly string[], convert = (inner: unknown): unknown => inner): unknown {
  if (!isTree(value)) return value;
  return Object.fromEntries(keys.filter((key) => key in value).map((key) => [key, convert(value[key])]));
}

function isCommand(hook: unknown): boolean {
  return valueAt(hook, ["type"]) === "command";
}

function commandHooks(group: unknown): unknown {
  if (!isTree(group) || !Array.isArray(group.hooks)) return group;
  const commands = group.hooks.filter(isCommand);
  return { matcher: group.matcher, hooks: commands.map((hook) => pick(hook, Object.keys(ShellHook.entries))) };
}

export function fromClaudeSettings({ permissions, hooks, env, disableAllHooks, disabledMcpjsonServers }: Tree): Tree {
  const mode = valueAt(permissions, ["defaultMode"]);
  const modeKeys = PERMISSION_MODES.some((known) => known === mode) ? ["defaultMode"] : [];
  return {
    permissions: pick(permissions, ["allow", "ask", "deny", "additionalDirectories", ...modeKeys]),
    hooks: pick(hooks, HOOK_EVENTS, (groups) => (Array.isArray(groups) ? groups.map(commandHooks) : groups)),
    env,
    disableAllHooks,
    disabledMcpjsonServers,
  };
}

/** Names the hooks that `fromClaudeSettings` leaves out, for their type or their event. Any of them may be a guard. */
export function skippedHooks({ hooks }: Tree): string[] {
  const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const names = Object.entries(isTree(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    listed(groups).flatMap((group) =>
      listed(valueAt(group, ["hooks"]))
        .filter((hook) => !isCommand(hook) || !HOOK_EVENTS.some((known) => known === event))
        .map((hook) => [event, valueAt(group, ["matcher"]), `(${valueAt(hook, ["type"]) ?? "?"})`].filter(Boolean)),
    ),
  );
  return [...new Set(names.map((words) => words.join(" ")))];
}

/** Editors call the list `servers`, and a Claude Code plugin's file has the servers at its top. */
export function fromMcpConfig(data: Tree): Tree {
  const atTop = Object.entries(data).filter(([, value]) => valueAt(value, ["command"]) ?? valueAt(value, ["url"]));
  return { mcpServers: data.mcpServers ?? data.servers ?? Object.fromEntries(atTop) };
}

import type { HookEvent, Scope, ShellHook, ToolInput } from "timeloom/plugin";

export interface HookCall {
  event: HookEvent;
  /** What matchers are tested against. Without it they are ignored. */
  subject?: string;
  /** The tool call that a hook's `if` is tested against. Without one, such a hook does not run. */
  use?: { tool: string; input: ToolInput };
  input?: Record<string, unknown>;
  signal?: AbortSignal;
}

function matches(matcher: string | undefined, subject: string | undefined): boolean {
  if (!matcher || matcher === "*" || subject === undefined) return true;
  if (!/^[\w|, -]+$/.test(matcher)) return new RegExp(matcher).test(subject);
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  return names.includes(subject) || (subject === "Agent" && names.includes("Task"));
}

async function meets(rule: string, { use }: HookCall, scope: Scope): Promise<boolean> {
  const tool = use && scope.tools.get(use.tool);
  if (!tool) return false;
  return scope.permissions.matches(rule, { tool, input: use.input, access: tool.access?.(use.input, scope) });
}

/** With `args`, the command is a program, and the shell must take each word as it stands. */
function commandLine({ command, args }: ShellHook, { workspace }: Scope): string {
  if (!args) return command;
  const words = [command, ...args].map((word) => word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => workspace));
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/** The hooks for this call, each once, with `command` as the shell is to get it. */
export async function hooksFor(call: HookCall, scope: Scope): Promise<ShellHook[]> {
  const { hooks, disableAllHooks } = scope.settings.current;
  if (disableAllHooks) return [];
  const groups = (hooks[call.event] ?? []).filter(({ matcher }) => matches(matcher, call.subject));
  const chosen = new Map<string, ShellHook>();
  for (const hook of groups.flatMap((group) => group.hooks)) {
    const command = commandLine(hook, scope);
    if (!hook.if || (await meets(hook.if, call, scope))) chosen.set(command, { ...hook, command });
  }
  return [...chosen.values()];
}

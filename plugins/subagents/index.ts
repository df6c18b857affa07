import { definePlugin, oneLine, type Scope, type ToolCall, ToolError, type ToolOutput, t } from "timeloom/plugin";
import { type Agent, DEFAULT_AGENT, lists, loadAgents } from "./agents.ts";

interface AgentInput {
  description: string;
  prompt: string;
  subagent_type?: string;
  model?: string;
}

/** These speak to the user, or would nest without end. */
const PARENT_ONLY = ["Agent", "AskUserQuestion", "ExitPlanMode", "TodoWrite"];

function mayUse({ tools, disallowedTools = [] }: Agent, tool: string): boolean {
  return !PARENT_ONLY.includes(tool) && !lists(disallowedTools, tool) && (!tools || lists(tools, tool));
}

/** Running it in the session's folder would change the very files that its author meant to keep it from. */
function refuseIsolated({ name, file, isolation }: Agent): void {
  if (!isolation) return;
  throw new ToolError({
    en: `${name} cannot run: ${file} asks for "isolation: ${isolation}", and subagents work in the session's folder. The user can remove that line, or start a branch with its own folder by /branch --split.`,
    zh: `${name} 无法运行：${file} 要求“isolation: ${isolation}”，而智能体只在会话的文件夹中工作。请删去该行，或用 /branch --split 创建有独立文件夹的分支。`,
  });
}

function reportIgnoredMode({ name, permissionMode }: Agent, scope: Scope): void {
  const { mode } = scope.permissions;
  if (!permissionMode || permissionMode === "plan" || permissionMode === mode) return;
  scope.notify(
    t(
      `${name} runs in this session's mode, ${mode}. Its permissionMode, ${permissionMode}, is not applied.`,
      `${name} 沿用当前会话的 ${mode} 模式，其 permissionMode（${permissionMode}）不会生效。`,
    ),
    "warning",
  );
}

async function delegate(agent: Agent, input: AgentInput, scope: Scope, call: ToolCall): Promise<ToolOutput> {
  refuseIsolated(agent);
  reportIgnoredMode(agent, scope);
  const { ended, text, error } = await scope.subagent({
    name: oneLine(input.description, 80),
    prompt: input.prompt,
    system: agent.system,
    tools: (tool) => mayUse(agent, tool),
    model: input.model || agent.model,
    maxTurns: agent.maxTurns,
    signal: call.signal,
    onProgress: (line) => call.progress(`${line}\n`),
  });
  if (ended === "done") return { content: text || "(The agent gave no report.)" };
  const why = { failed: `failed: ${error}`, interrupted: "was interrupted.", maxTurns: "ran out of turns." }[ended];
  return { content: `The agent ${why}\n${text}`.trim(), isError: true };
}

export default definePlugin({
  name: "subagents",
  setup(app) {
    const loaded = new WeakMap<Scope, Promise<Map<string, Agent>>>();
    const agentsOf = (scope: Scope): Promise<Map<string, Agent>> => {
      return loaded.getOrInsertComputed(scope, () => loadAgents(scope, app.home));
    };

    app.addTool<AgentInput>({
      name: "Agent",
      description: `Hands a task to another agent, which works in this folder and gives you one report. Use it to keep a wide search or a self-contained job out of your context.
It sees nothing of this conversation, so say all that it needs and what it should report. Calls made in one reply run side by side.
Types: ${DEFAULT_AGENT} (every tool), Explore (searches and reads), Plan (reads and proposes), and any that you are told of.`,
      inputSchema: {
        type: "object",
        properties: {
          description: { type: "string", minLength: 1, description: "The task in a few words." },
          prompt: { type: "string", minLength: 1 },
          subagent_type: { type: "string", description: `${DEFAULT_AGENT} by default.` },
          model: { type: "string", description: "Such as haiku or sonnet; yours by default." },
        },
        required: ["description", "prompt"],
      },
      // Each call that the subagent makes is judged and checkpointed on its own.
      effect: "read",
      title: ({ description }) => oneLine(description),
      access: ({ subagent_type }) => ({ kind: "name", name: subagent_type || DEFAULT_AGENT }),
      async run(input, scope, call): Promise<ToolOutput> {
        const agents = await agentsOf(scope);
        const agent = agents.get(input.subagent_type || DEFAULT_AGENT);
        if (agent) return delegate(agent, input, scope, call);
        throw new ToolError({
          en: `There is no agent type ${input.subagent_type}. Use one of: ${[...agents.keys()].join(", ")}.`,
          zh: `没有 ${input.subagent_type} 这种智能体。`,
        });
      },
    });
    // Reading the files now keeps it out of the first request's way.
    app.hooks.sessionOpen.tap((_, scope) => (isSubagent(scope) ? undefined : agentsOf(scope)));
    app.hooks.reminders.tap(async (reminders, scope) => {
      if (isSubagent(scope)) return undefined;
      const custom = [...(await agentsOf(scope)).values()].filter((agent) => agent.file !== undefined);
      if (custom.length === 0) return undefined;
      const lines = custom.map(({ name, description }) => `- ${name}: ${oneLine(description, 1000)}`);
      return { ...reminders, agents: ["More types for the Agent tool:", ...lines].join("\n") };
    });
    app.addCommand({
      id: "agents",
      title: { en: "List the subagents", zh: "查看子智能体" },
      immediate: true,
      async run(_, scope): Promise<string[]> {
        loaded.delete(scope);
        const agents = [...(await agentsOf(scope)).values()];
        return agents.map(
          ({ name, description, file }) => `${name}  ${oneLine(description)}${file ? `  (${file})` : ""}`,
        );
      },
    });
  },
});

function isSubagent(scope: Scope): boolean {
  return scope.session.header.kind === "subagent";
}

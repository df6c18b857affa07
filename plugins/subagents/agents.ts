import { basename, join } from "node:path";
import {
  claudeHome,
  describeError,
  markdownFilesIn,
  readMarkdownFile,
  type Scope,
  splitRules,
  t,
  UserError,
} from "timeloom/plugin";
import * as v from "valibot";

export interface Agent {
  name: string;
  description: string;
  system: string;
  /** Undefined for a built-in agent. */
  file?: string;
  /** Undefined for every tool. */
  tools?: readonly string[] | undefined;
  disallowedTools?: readonly string[] | undefined;
  model?: string | undefined;
  maxTurns?: number | undefined;
  /** Its file asks for a folder of its own, which it cannot have. */
  isolation?: string | undefined;
  permissionMode?: string | undefined;
}

const READING_TOOLS = ["Read", "Glob", "Grep", "WebFetch"];
export const DEFAULT_AGENT = "general-purpose";

const BUILT_IN: Agent[] = [
  { name: DEFAULT_AGENT, description: "Does a task of several steps, with every tool.", system: "" },
  {
    name: "Explore",
    description: "Searches and reads the code to answer a question. Changes nothing.",
    system: "Search widely, read what matters, and answer with paths and line numbers.",
    tools: READING_TOOLS,
  },
  {
    name: "Plan",
    description: "Studies the code and proposes how to make a change. Changes nothing.",
    system: "Work out the smallest sound way to make the change: the steps, the files, the risks, and how to check it.",
    tools: READING_TOOLS,
  },
];

/** Whether one of `names` stands for the tool. Other agents' files write the names in lower case. */
export function lists(names: readonly string[], tool: string): boolean {
  const wanted = tool.toLowerCase();
  return names
    .map((name) => name.toLowerCase())
    .some((name) =>
      name.endsWith("*") ? wanted.startsWith(name.slice(0, -1)) : `${wanted}__`.startsWith(`${name}__`),
    );
}

const ToolNames = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((written) => splitRules(String(written).normalize("NFKC").replaceAll("、", ","))),
  v.transform((rules) => rules.map((rule) => rule.replace(/\(.*/s, ""))),
  v.everyItem((name) => /^[\w.*-]+$/.test(name)),
);

const Fields = v.object({
  name: v.optional(v.string()),
  description: v.string(),
  tools: v.optional(ToolNames),
  disallowedTools: v.optional(ToolNames),
  model: v.optional(v.string()),
  permissionMode: v.optional(v.string()),
  isolation: v.optional(v.string()),
  maxTurns: v.optional(v.pipe(v.string(), v.transform(Number), v.integer(), v.minValue(1))),
});

/** By name. The project's files replace the user's, and those the built-in ones. A bad file is reported and skipped. */
export async function loadAgents(scope: Scope, home: string): Promise<Map<string, Agent>> {
  const { root } = scope.project;
  const folders = new Set([claudeHome(scope.settings.env), home, join(root, ".claude"), join(root, ".timeloom")]);
  const agents = new Map(BUILT_IN.map((agent) => [agent.name, agent]));
  for (const folder of folders) {
    for (const name of markdownFilesIn(join(folder, "agents"), (message) => scope.notify(message, "warning"))) {
      try {
        const agent = await readAgent(join(folder, "agents", name));
        agents.set(agent.name, agent);
      } catch (error) {
        scope.notify(describeError(error), "warning");
      }
    }
  }
  return agents;
}

async function readAgent(file: string): Promise<Agent> {
  const { fields, body } = await readMarkdownFile(file);
  const parsed = v.safeParse(Fields, fields);
  if (!parsed.success) {
    const key = v.getDotPath(parsed.issues[0]);
    throw new UserError(
      t(`${file} was skipped: "${key}" is missing or not valid.`, `已跳过 ${file}：“${key}”缺失或无效。`),
    );
  }
  const { name, model, tools, ...rest } = parsed.output;
  const listed = tools?.length ? tools : undefined;
  return {
    ...rest,
    name: name || basename(file, ".md"),
    file,
    system: body,
    model: model === "inherit" ? undefined : model || undefined,
    // A file may come with a stranger's clone, so its mode can narrow what the agent does, and never widen it.
    tools: rest.permissionMode === "plan" ? READING_TOOLS.filter((tool) => !listed || lists(listed, tool)) : listed,
  };
}

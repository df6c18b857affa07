import { type App, describeError, type Scope, type Tool, ToolError, UserError } from "timeloom/plugin";
import { allowTools } from "./allowed-tools.ts";
import type { SkillFile } from "./discover.ts";
import { expandSkill } from "./expand.ts";
import { readSkill, type Skill } from "./skill.ts";

/** Its body is read when it runs. */
type ListedSkill = Omit<Skill, "body">;

async function inSubagent(skill: Skill, prompt: string, scope: Scope, signal?: AbortSignal): Promise<string> {
  const result = await scope.subagent({ name: skill.name, prompt, model: skill.model, signal });
  if (result.error) throw new UserError(result.error);
  return result.text;
}

/** Runs `/name args`. The file is read afresh, so an edit to it applies at once. */
export async function runSkill(source: SkillFile, args: string, scope: Scope): Promise<void> {
  const skill = await readSkill(source);
  const takeBack = await allowTools(skill, scope);
  try {
    const expanded = await expandSkill(skill, args, scope);
    const text = skill.forks
      ? `The skill ${skill.name} ran in a subagent. Pass its report on:\n\n${await inSubagent(skill, expanded, scope)}`
      : expanded;
    await scope.prompt(`/${skill.name} ${args}`.trim(), { content: [{ type: "text", text }], model: skill.model });
  } finally {
    takeBack();
  }
}

function skillTool(app: App, skills: readonly ListedSkill[]): Tool<{ skill: string; args?: string }> {
  const untilTurnEnds = new WeakMap<Scope, (() => void)[]>();
  app.hooks.turnEnd.tap((_, scope) => {
    for (const takeBack of untilTurnEnds.get(scope)?.splice(0) ?? []) takeBack();
  });
  return {
    name: "Skill",
    description:
      "Loads a skill: instructions for one kind of task. Call it before starting a task that a listed skill fits.",
    inputSchema: {
      type: "object",
      properties: { skill: { type: "string", description: "Its name, from the list." }, args: { type: "string" } },
      required: ["skill"],
    },
    effect: "read",
    access: ({ skill }) => ({ kind: "name", name: skill }),
    title: ({ skill }) => skill,
    async run({ skill: name, args = "" }, scope, { signal }): Promise<string> {
      const source = skills.find((skill) => skill.name === name);
      if (!source)
        throw new ToolError({
          en: `There is no skill "${name}". There are: ${skills.map(({ name }) => name).join(", ")}`,
          zh: `没有技能“${name}”。`,
        });
      const skill = await readSkill(source);
      untilTurnEnds.set(scope, [...(untilTurnEnds.get(scope) ?? []), await allowTools(skill, scope, signal)]);
      const text = await expandSkill(skill, args, scope, signal);
      return skill.forks ? inSubagent(skill, text, scope, signal) : text;
    },
  };
}

/** Reads every skill, and offers the model those that it may use. A file that cannot be read is named and skipped. */
export async function loadSkills(app: App, files: readonly SkillFile[]): Promise<ListedSkill[]> {
  const skills: ListedSkill[] = [];
  for (const file of files) {
    try {
      const { body, ...listed } = await readSkill(file);
      // Copied, since a part of a string keeps the whole file in memory.
      skills.push(structuredClone(listed));
    } catch (error) {
      app.notify(describeError(error), "warning");
    }
  }
  const offered = skills.filter((skill) => skill.forModel);
  if (offered.length > 0) {
    const list = offered.map(({ name, description }) => `- ${name}: ${description}`).join("\n");
    app.addTool(skillTool(app, offered));
    app.hooks.reminders.tap((reminders) => ({ ...reminders, skills: `Skills that the Skill tool can load:\n${list}` }));
  }
  return skills;
}

import { definePlugin, oneLine, type PermissionMode, type SessionUi, ToolError, t } from "timeloom/plugin";

// The mode lives in the permission gate, so nothing that the conversation says, or a summary of it, can end it.

const PLAN_ON = `Plan mode is on. Tools that change files will be refused, and so will commands other than plain reading ones such as ls, cat, grep and git log.
Read and search until you understand the task, then present your plan with ExitPlanMode, and wait for the user's decision.`;
const PLAN_OFF = "Plan mode is off. You may change files and run commands.";
const WAS_ON = "plan.wasOn";

type Decision = { mode: PermissionMode } | { feedback: string | undefined };

async function review(plan: string, ui: SessionUi, signal: AbortSignal): Promise<Decision> {
  const mode = await ui.select<PermissionMode>({
    title: t("Carry out this plan?", "要执行这个计划吗？"),
    body: { markdown: plan },
    choices: [
      { value: "default", label: t("Yes, and ask before each edit", "执行，每次编辑前询问") },
      { value: "acceptEdits", label: t("Yes, and accept its edits", "执行，并自动接受编辑") },
      { value: "plan", label: t("No, and say what to change", "不执行，提出修改意见") },
    ],
    signal,
  });
  if (mode === undefined) return { feedback: undefined };
  if (mode !== "plan") return { mode };
  return { feedback: await ui.input({ title: t("What should change?", "需要怎样修改？"), signal }) };
}

export default definePlugin({
  name: "plan",
  setup(app) {
    app.addTool<{ plan: string }>({
      name: "ExitPlanMode",
      description: `In plan mode only: shows the user your plan and asks to carry it out.
Say which files change and how, and how you will check the result. Not for tasks that only need an answer.`,
      inputSchema: {
        type: "object",
        properties: { plan: { type: "string", minLength: 1, description: "The whole plan, in Markdown." } },
        required: ["plan"],
      },
      effect: "read",
      title: ({ plan }) => oneLine(plan.replace(/^#+/, ""), 80),
      async run({ plan }, scope, call): Promise<string> {
        if (scope.permissions.mode !== "plan")
          throw new ToolError({ en: "Plan mode is off, so go ahead with the work.", zh: "当前不在计划模式。" });
        if (!app.ui) throw new Error("Nobody can approve a plan in a headless run. Give it as your final reply.");
        const decision = await scope.ask((ui, signal) => review(plan, ui, signal), call.signal);
        if ("mode" in decision) {
          scope.permissions.mode = decision.mode;
          return "The user approved the plan. Carry it out.";
        }
        const next = decision.feedback ? `They said: ${decision.feedback}` : "Stop, and wait for their next message.";
        return `The user did not approve the plan, and plan mode stays on. ${next}`;
      },
    });
    app.hooks.reminders.tap((reminders, scope) => {
      const planning = scope.permissions.mode === "plan";
      const wasOn = scope.getState(WAS_ON) === true;
      if (planning && !wasOn) scope.setState(WAS_ON, true);
      return planning || wasOn ? { ...reminders, plan: planning ? PLAN_ON : PLAN_OFF } : undefined;
    });
    app.addCommand({
      id: "plan",
      title: { en: "Plan first, and change nothing until approved", zh: "先做计划，批准后再改动" },
      usage: "[task]",
      async run(task, scope): Promise<string | undefined> {
        scope.permissions.mode = "plan";
        if (!task.trim()) return t("Plan mode is on.", "已进入计划模式。");
        const { text, error } = await scope.prompt(task);
        return scope.ui ? undefined : (error ?? text);
      },
    });
    app.ui?.addToolRenderer({
      tool: "ExitPlanMode",
      render: ({ input, result, expanded }) => [
        ...(expanded ? String(input.plan).split("\n") : []),
        ...result.body.content.flatMap((block) => (block.type === "text" ? block.text.split("\n") : [])),
      ],
    });
  },
});

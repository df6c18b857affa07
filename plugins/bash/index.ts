import { BoundedText, definePlugin, oneLine, type Scope, type Tool, type ToolOutput, t } from "timeloom/plugin";
import { Jobs } from "./jobs.ts";
import { describeEnd, MAX_RESULT_LENGTH } from "./result.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 600_000;

interface BashInput {
  command: string;
  timeout?: number;
  description?: string;
  run_in_background?: boolean;
}

type JobsOf = (scope: Scope) => Jobs;

function bashTool(jobsOf: JobsOf): Tool<BashInput> {
  return {
    name: "Bash",
    description: `Runs a command in bash and returns what it printed, with the exit status if that is not 0.
Every call starts afresh in the working folder: cd and variables do not carry over. There is no terminal and no input, so use non-interactive flags.
It is stopped after two minutes unless you set timeout. Of long output you get the two ends, 30,000 characters in all.
Start servers and watchers with run_in_background rather than &. To read, search or change files, prefer Read, Grep, Glob, Edit and Write, which need fewer approvals.`,
    inputSchema: {
      type: "object",
      properties: {
        command: { type: "string", minLength: 1 },
        timeout: { type: "number", exclusiveMinimum: 0, description: `In milliseconds, up to ${MAX_TIMEOUT_MS}.` },
        description: { type: "string", description: "A few words for the user on what it does." },
        run_in_background: { type: "boolean", description: "Return at once, with an id for BashOutput and KillShell." },
      },
      required: ["command"],
    },
    effect: "exec",
    title: ({ command }) => oneLine(command),
    access: ({ command }) => ({ kind: "command", command }),
    async run({ command, timeout = DEFAULT_TIMEOUT_MS, run_in_background }, scope, call): Promise<string | ToolOutput> {
      if (run_in_background) {
        const { id } = jobsOf(scope).start(command);
        return `Running in the background with id ${id}. You will be told when it ends; BashOutput reads its output.`;
      }
      const timeoutMs = Math.min(timeout, MAX_TIMEOUT_MS);
      const ends = new BoundedText(MAX_RESULT_LENGTH);
      const result = await scope.exec(command, {
        timeoutMs,
        signal: call.signal,
        onOutput(text): void {
          ends.add(text);
          call.progress(text);
        },
      });
      const output = ends.toString().trimEnd();
      const whole = ends.omitted > 0 ? result.output : undefined;
      if (result.exitCode === 0) return { content: output || "(No output.)", whole };
      return { content: `${output}${output && "\n"}${describeEnd(result, timeoutMs)}`, isError: true, whole };
    },
  };
}

function outputTool(jobsOf: JobsOf): Tool<{ bash_id: string }> {
  return {
    name: "BashOutput",
    description: "Gives the state of a background command, and what it has printed since you last asked.",
    inputSchema: { type: "object", properties: { bash_id: { type: "string" } }, required: ["bash_id"] },
    effect: "read",
    title: ({ bash_id }) => bash_id,
    run: ({ bash_id }, scope) => jobsOf(scope).get(bash_id).report(),
  };
}

function killTool(jobsOf: JobsOf): Tool<{ shell_id: string }> {
  return {
    name: "KillShell",
    description: "Stops a background command and every process that it started.",
    inputSchema: { type: "object", properties: { shell_id: { type: "string" } }, required: ["shell_id"] },
    // It reaches only what this session was allowed to start, and that job's changes are already tracked.
    effect: "read",
    title: ({ shell_id }) => shell_id,
    async run({ shell_id }, scope): Promise<string> {
      const job = jobsOf(scope).get(shell_id);
      await job.stop();
      return job.report();
    },
  };
}

export default definePlugin({
  name: "bash",
  setup(app) {
    const sessions = new Map<string, Jobs>();
    const jobsOf: JobsOf = (scope) => {
      return sessions.getOrInsertComputed(scope.id, () => new Jobs(scope));
    };
    app.addTool(bashTool(jobsOf));
    app.addTool(outputTool(jobsOf));
    app.addTool(killTool(jobsOf));
    app.hooks.sessionClose.tap(async (_, scope) => {
      await sessions.get(scope.id)?.stopAll();
      sessions.delete(scope.id);
    });
    app.onDispose(() => Promise.all([...sessions.values()].map((jobs) => jobs.stopAll())));

    app.addCommand({
      id: "jobs",
      aliases: ["bashes"],
      title: { en: "List or stop background commands", zh: "查看或停止后台命令" },
      immediate: true,
      async run(_, scope) {
        const running = jobsOf(scope).running;
        if (running.length === 0) return t("No command is running in the background.", "没有正在后台运行的命令。");
        const choices = running.map((job) => ({ value: job, label: oneLine(job.command), detail: job.id }));
        if (!scope.ui) return choices.map(({ label, detail }) => `${detail}  ${label}`);
        const chosen = await scope.ui.selectMany({ title: t("Stop which commands?", "要停止哪些命令？"), choices });
        for (const job of chosen ?? []) {
          await job.stop();
          scope.note(`The user stopped the background command ${job.id}.`, { source: "bash" });
        }
        return undefined;
      },
    });
    app.ui?.addStatusItem({
      id: "jobs",
      render(scope) {
        const count = sessions.get(scope.id)?.running.length;
        return count ? t(`${count} in background`, `${count} 个后台命令`) : undefined;
      },
    });
  },
});

import { platform } from "node:os";
import { dirname } from "node:path";
import { definePlugin, type Scope, t } from "timeloom/plugin";
import { instructionsAbove, instructionsBelow } from "./files.ts";

const INIT_PROMPT = `Study this project and write its AGENTS.md, or improve its CLAUDE.md or AGENTS.md if it has one.
The file is read at the start of every session by an agent that can explore by itself, so keep it under 60 lines, and put in only what is slow to find out or easy to get wrong: the commands to build, test (one test too) and lint; how the main parts fit together; and conventions that differ from the usual ones.
Take every fact from the project's files, and write in the language of its README.`;

function environment({ workspace }: Scope): string {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return `Workspace: ${workspace}\nPlatform: ${platform()}\nDate: ${today}`;
}

export default definePlugin({
  name: "instructions",
  setup(app) {
    /** Read once a turn. */
    const standing = new WeakMap<Scope, string>();
    /** By folder, those of the subfolders that the agent has worked in. */
    const nested = new WeakMap<Scope, Record<string, string>>();

    app.hooks.turnStart.tap((_, scope) => standing.delete(scope));

    app.hooks.reminders.tap(async (reminders, scope) => {
      const instructions = standing.get(scope) ?? (await instructionsAbove(scope, app.home)).text;
      standing.set(scope, instructions);
      return { ...reminders, environment: environment(scope), instructions, ...nested.get(scope) };
    });

    app.hooks.toolResult.tap(async ({ input, output }, scope) => {
      if (typeof input.file_path !== "string" || output.isError) return;
      nested.set(scope, {
        ...nested.get(scope),
        ...(await instructionsBelow(scope, dirname(scope.resolve(input.file_path)))),
      });
    });

    app.addCommand({
      id: "memory",
      title: { en: "List the instruction files that Claude gets", zh: "查看 Claude 会读到的指令文件" },
      immediate: true,
      async run(_, scope) {
        const { files } = await instructionsAbove(scope, app.home);
        return files.length > 0
          ? files
          : t(
              "No CLAUDE.md or AGENTS.md applies here. /init writes one.",
              "这里没有适用的 CLAUDE.md 或 AGENTS.md，可用 /init 生成。",
            );
      },
    });

    app.addCommand({
      id: "init",
      title: { en: "Have Claude write this project's AGENTS.md", zh: "让 Claude 为项目编写 AGENTS.md" },
      async run(_, scope) {
        await scope.prompt("/init", { content: [{ type: "text", text: INIT_PROMPT }] });
      },
    });
  },
});

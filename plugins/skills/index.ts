import { type App, type Command, definePlugin, oneLine, t } from "timeloom/plugin";
import { findSkills, type SkillFile } from "./discover.ts";
import type { Skill } from "./skill.ts";

/** After every other plugin, so that a file in a project cannot take the place of a command such as /rewind. */
const LAST = { stage: 100 };

function addCommands(app: App, skills: readonly (SkillFile & Partial<Skill>)[]): () => void {
  const commands = skills.map(
    (skill): Command => ({
      id: skill.name,
      title: oneLine(skill.description || skill.name, 100),
      usage: skill.usage,
      run: async (args, scope) => (await import("./library.ts")).runSkill(skill, args, scope),
    }),
  );
  return app.hooks.commands.tap((others) => {
    const taken = new Set(others.flatMap(({ id, aliases = [] }) => [id, ...aliases]));
    return [...others, ...commands.filter(({ id }) => !taken.has(id))];
  }, LAST);
}

export default definePlugin({
  name: "skills",
  setup(app) {
    const files = findSkills(app);
    app.addCommand({
      id: "skills",
      title: { en: "List the skills and custom commands", zh: "查看技能和自定义命令" },
      immediate: true,
      run: () =>
        files.length > 0
          ? files.map(({ name, file }) => `${name}  (${file})`)
          : t(
              "There are no skills or custom commands. New files need /reload.",
              "没有技能或自定义命令。新增的文件需要 /reload。",
            ),
    });
    if (files.length === 0) return;
    // The names are known at once. Descriptions need the YAML parser, which must not hold up the launch.
    const removeBare = addCommands(app, files);
    let loading: Promise<void> | undefined;
    const load = (): Promise<void> => {
      loading ??= import("./library.ts").then(async ({ loadSkills }) => {
        const skills = await loadSkills(app, files);
        removeBare();
        addCommands(
          app,
          skills.filter((skill) => skill.forUser),
        );
      });
      return loading;
    };
    app.hooks.turnStart.tap(load);
    const timer = app.ui && setTimeout(load, 100).unref();
    app.onDispose(() => clearTimeout(timer));
  },
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type App, claudeHome, entriesIn, markdownFilesIn } from "timeloom/plugin";

/** A skill or a custom command, known without reading it. */
export interface SkillFile {
  name: string;
  file: string;
  /** It came with the project, so it may be a stranger's. */
  fromProject: boolean;
}

/** `frontend/test.md` is `/frontend:test`. */
function commandsIn(folder: string, { notify }: App): [string, string][] {
  const files = markdownFilesIn(folder, (message) => notify(message, "warning"));
  return files.map((file) => [file.slice(0, -".md".length).replaceAll("/", ":"), join(folder, file)]);
}

function skillsIn(folder: string): [string, string][] {
  return entriesIn(folder)
    .map(({ name }): [string, string] => [name, join(folder, name, "SKILL.md")])
    .filter(([name, file]) => !name.startsWith(".") && existsSync(file))
    .sort();
}

/** Of two with one name, a skill beats a command, the project beats the user, and `.timeloom` beats `.claude`. */
export function findSkills(app: App): SkillFile[] {
  const { home, project, settings } = app;
  const own = [claudeHome(settings.env), home];
  const folders = [...own, join(project.root, ".claude"), join(project.root, ".timeloom")];
  const found = new Map<string, SkillFile>();
  for (const list of [
    (folder: string) => commandsIn(join(folder, "commands"), app),
    (folder: string) => skillsIn(join(folder, "skills")),
  ]) {
    for (const folder of folders) {
      for (const [written, file] of list(folder)) {
        // A slash command's id holds no dot and no space.
        const name = written.replace(/[.\s]/g, "-");
        found.set(name, { name, file, fromProject: !own.includes(folder) });
      }
    }
  }
  return [...found.values()];
}

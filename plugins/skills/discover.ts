import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type App, claudeHome, unlessMissing } from "timeloom/plugin";

const MAX_COMMAND_DEPTH = 4;

/** A skill or a custom command, known without reading it. */
export interface SkillFile {
  name: string;
  file: string;
  /** It came with the project, so it may be a stranger's. */
  fromProject: boolean;
}

function namesIn(folder: string): string[] {
  const names = existsSync(folder) ? unlessMissing(() => readdirSync(folder)) : [];
  return (names ?? []).filter((name) => !name.startsWith(".")).sort();
}

/** `frontend/test.md` is `/frontend:test`. */
function commandsIn(folder: string, parents: readonly string[] = []): [string, string][] {
  return namesIn(folder).flatMap((name): [string, string][] => {
    if (/\.md$/i.test(name)) return [[[...parents, name.slice(0, -3)].join(":"), join(folder, name)]];
    return parents.length < MAX_COMMAND_DEPTH ? commandsIn(join(folder, name), [...parents, name]) : [];
  });
}

function skillsIn(folder: string): [string, string][] {
  return namesIn(folder)
    .map((name): [string, string] => [name, join(folder, name, "SKILL.md")])
    .filter(([, file]) => existsSync(file));
}

/** Of two with one name, a skill beats a command, the project beats the user, and `.timeloom` beats `.claude`. */
export function findSkills({ home, project, settings }: App): SkillFile[] {
  const own = [claudeHome(settings.env), home];
  const folders = [...own, join(project.root, ".claude"), join(project.root, ".timeloom")];
  const found = new Map<string, SkillFile>();
  for (const list of [
    (folder: string) => commandsIn(join(folder, "commands")),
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

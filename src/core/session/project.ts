import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import * as v from "valibot";
import { describeError, hasCode, UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { replacePrivateFile } from "../private-file.ts";
import { parseJson } from "./log-format.ts";

// A project's data lives in `projects/<id>`, and `roots/<hash of its folder>` is a link to it.
// The id never changes, so a renamed folder needs only a new link.

export interface Project {
  readonly id: string;
  /** The folder that the user works in. */
  readonly root: string;
  readonly dataDir: string;
  /** Where `root` was before it was renamed. */
  readonly formerRoots: readonly string[];
}

const ProjectFile = v.object({ root: v.string(), identity: v.string(), formerRoots: v.array(v.string()) });
type ProjectFile = v.InferOutput<typeof ProjectFile>;

export function sessionsDir(project: Pick<Project, "dataDir">): string {
  return join(project.dataDir, "sessions");
}

/** Where a session works today, given the folder that its log names. */
export function currentFolder(project: Project, logged: string): string {
  if (logged === project.root) return logged;
  // A branch's folder moves with the data folder.
  const inData = join(sep, "projects", project.id, "branches", basename(logged));
  if (logged.endsWith(inData)) return join(project.dataDir, "branches", basename(logged));
  return project.formerRoots.includes(logged) ? project.root : logged;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function linkPath(home: string, root: string): string {
  return join(home, "roots", digest(root));
}

/** What stays the same when a folder is renamed. Inode numbers are reused, so without a birth time nothing does. */
function identityOf(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats?.birthtimeMs ? `${stats.ino}-${stats.birthtimeMs}` : "";
}

function readProject(home: string, id: string): (Project & ProjectFile) | undefined {
  const dataDir = join(home, "projects", id);
  const text = unlessMissing(() => readFileSync(join(dataDir, "project.json"), "utf8"));
  const parsed = v.safeParse(ProjectFile, parseJson(text ?? ""));
  return parsed.success ? { id, dataDir, ...parsed.output } : undefined;
}

export function listProjects(home: string): (Project & ProjectFile)[] {
  const ids = unlessMissing(() => readdirSync(join(home, "projects"))) ?? [];
  return ids.flatMap((id) => readProject(home, id) ?? []);
}

function linkedId(home: string, root: string): string | undefined {
  const target = unlessMissing(() => readlinkSync(linkPath(home, root)));
  return target && basename(target);
}

function saveProject(home: string, id: string, root: string, formerRoots: readonly string[]): Project {
  const dataDir = join(home, "projects", id);
  try {
    for (const folder of [dataDir, join(home, "roots")]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    const description = { root, identity: identityOf(root), formerRoots };
    replacePrivateFile(join(dataDir, "project.json"), JSON.stringify(description));
    symlinkSync(join("..", "projects", id), linkPath(home, root));
  } catch (error) {
    if (!hasCode(error, "EEXIST") || linkedId(home, root) === undefined) {
      throw new UserError(
        t(
          `Timeloom cannot write to its data folder: ${describeError(error)}`,
          `Timeloom 无法写入数据目录：${describeError(error)}`,
        ),
        t(
          `Make ${home} writable, or set TIMELOOM_HOME to another folder.`,
          `请让 ${home} 可写，或把 TIMELOOM_HOME 设为其他文件夹。`,
        ),
      );
    }
  }
  return { id, dataDir, root, formerRoots };
}

/** Makes `root` the folder of a project whose own folder was renamed or moved. */
export function relinkProject(home: string, project: Project, root: string): Project {
  if (linkedId(home, project.root) === project.id) rmSync(linkPath(home, project.root));
  // A project that already has sessions here keeps the link; the other's sessions are then reached by id or search.
  const other = readProject(home, linkedId(home, root) ?? project.id);
  if (other && !existsSync(sessionsDir(other))) rmSync(linkPath(home, root), { force: true });
  const formerRoots = [...project.formerRoots, project.root].filter((former) => former !== root);
  return saveProject(home, project.id, root, formerRoots);
}

/** The project of a folder, which is a real path. It is made on first use; a renamed folder finds its own again. */
export function openProject(home: string, folder: string): Project {
  const inside = relative(join(home, "projects"), folder);
  const branchOf = inside.startsWith("..") || isAbsolute(inside) ? undefined : inside.split(sep)[0];
  const id = branchOf || linkedId(home, folder);
  if (id) return readProject(home, id) ?? saveProject(home, id, folder, []);

  const projects = listProjects(home);
  const identity = identityOf(folder);
  const renamed = projects.find((other) => identity && other.identity === identity && !existsSync(other.root));
  const known = projects.find((other) => other.root === folder) ?? renamed;
  if (known) return relinkProject(home, known, folder);

  const name = [...basename(folder).replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 40).join("");
  // Two processes that start together choose the same id; a folder that takes a renamed one's place does not.
  const taken = projects.filter((other) => other.formerRoots.includes(folder)).length;
  return saveProject(home, `${name || "root"}-${digest(`${folder}\0${taken}`).slice(0, 8)}`, folder, []);
}

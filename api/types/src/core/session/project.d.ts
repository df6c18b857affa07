import * as v from "valibot";
export interface Project {
  readonly id: string;
  /** The folder that the user works in. */
  readonly root: string;
  readonly dataDir: string;
  /** Where `root` was before it was renamed. */
  readonly formerRoots: readonly string[];
}
declare const ProjectFile: v.ObjectSchema<
  {
    readonly root: v.StringSchema<undefined>;
    readonly identity: v.StringSchema<undefined>;
    readonly formerRoots: v.ArraySchema<v.StringSchema<undefined>, undefined>;
  },
  undefined
>;
type ProjectFile = v.InferOutput<typeof ProjectFile>;
export declare function sessionsDir(project: Pick<Project, "dataDir">): string;
/** Where a session works today, given the folder that its log names. */
export declare function currentFolder(project: Project, logged: string): string;
export declare function listProjects(home: string): (Project & ProjectFile)[];
/** Makes `root` the folder of a project whose own folder was renamed or moved. */
export declare function relinkProject(home: string, project: Project, root: string): Project;
/** The project of a folder, which is a real path. It is made on first use; a renamed folder finds its own again. */
export declare function openProject(home: string, folder: string): Project;

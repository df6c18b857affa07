import { onTestFinished } from "vitest";
import { projectAt } from "./executable.ts";
import { type Files, tempFolder } from "./folders.ts";
import { testApi } from "./test-api.ts";

export { EXECUTABLE } from "./executable.ts";

/** An environment in which a process that hoards its input runs out of memory. */
export const MEMORY_CAP = { NODE_OPTIONS: "--max-old-space-size=128" };

export interface ProjectOptions {
  files?: Files;
  /** An installed copy to run instead. */
  executable?: string;
  /** The user's settings. Edits and commands are allowed, unless this sets `permissions`. */
  settings?: object;
  env?: NodeJS.ProcessEnv;
  api?: Awaited<ReturnType<typeof testApi>>;
}

/** A scratch project, HOME and loopback API for the built executable. */
export async function testProject({ files, api, ...options }: ProjectOptions = {}) {
  const place = { api: api ?? (await testApi()), folder: tempFolder(files), userHome: tempFolder() };
  return projectAt({ ...place, ...options, atEnd: onTestFinished });
}

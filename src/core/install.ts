import { basename, join } from "node:path";

/** The installed package: this code runs from `dist`, or from `src/core` in tests. */
export const packageRoot: string = join(import.meta.dirname, basename(import.meta.dirname) === "dist" ? ".." : "../..");

/** The built form of `<name>.entry.ts`, to start as a thread or a process. */
export function entryFile(name: string): string {
  return join(packageRoot, "dist", `${name}.cjs`);
}

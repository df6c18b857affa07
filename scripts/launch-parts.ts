import { resolve } from "node:path";
import type { ChunkingContext, CodeSplittingOptions } from "rolldown";

/**
 * Left to itself, the bundler makes a file of each set of modules that two import()s share, and a launch would read
 * some seventy. Here all that some modules import statically becomes one file. A module goes to the first that has it.
 * The first part is the entry's own file, which Node loads, and the others come through the code cache.
 */
export function launchParts(parts: Record<string, string[]>): CodeSplittingOptions {
  let owners: Map<string, string> | undefined;
  const findOwners = (context: ChunkingContext) => {
    const found = new Map<string, string>();
    for (const [name, roots] of Object.entries(parts)) {
      const reached = new Set(roots.map((root) => resolve(root)));
      for (const id of reached) {
        if (!found.has(id)) found.set(id, name);
        for (const imported of context.getModuleInfo(id)?.importedIds ?? []) reached.add(imported);
      }
    }
    return found;
  };
  const name = (id: string, context: ChunkingContext) => {
    owners ??= findOwners(context);
    return owners.get(id);
  };
  return { includeDependenciesRecursively: false, groups: [{ name, debugName: "launch" }] };
}

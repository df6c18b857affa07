import { dirname, join } from "node:path";
import { parseSync } from "rolldown/utils";

const core = (...areas: string[]): string[] => areas.map((area) => `src/core/${area}/`);

/** From the top down. A file may import from its own layer and from those below it. */
const LAYERS = [
  ["src/main.ts", "src/plugin-test.ts"],
  ["plugins/", "src/plugin.ts"],
  ["src/cli/", "src/host/"],
  ["src/ui/"],
  ["src/core/"],
];
/** The same inside core. Its other areas are shared by these. */
const CORE_LAYERS = [core("runtime", "agent"), core("timeline"), core("session", "workspace"), core("snapshot")];

function goesUp(layers: string[][], from: string, to: string): boolean {
  const depth = (path: string): number => layers.findIndex((layer) => layer.some((start) => path.startsWith(start)));
  return depth(to) >= 0 && depth(to) < depth(from);
}

function brokenRule(file: string, specifier: string): string | undefined {
  const plugin = /^(plugins\/[^/]+|examples)\//.exec(file)?.[0];
  if (!specifier.startsWith(".")) {
    return specifier.startsWith("timeloom") && file.startsWith("src/")
      ? "only plugins import timeloom/plugin"
      : undefined;
  }
  const target = join(dirname(file), specifier);
  if (plugin) return target.startsWith(plugin) ? undefined : "a plugin imports only timeloom/plugin and its own files";
  if (/^(test|bench|scripts|examples)\//.test(target)) return "the product imports nothing from its tests and tools";
  if (goesUp(LAYERS, file, target)) return "imports run main → cli, host → ui → core";
  if (goesUp(CORE_LAYERS, file, target)) return "imports run runtime, agent → timeline → session, workspace → snapshot";
  return undefined;
}

function specifiersIn(file: string, source: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  const requests = [...staticImports, ...staticExports.flatMap(({ entries }) => entries), ...dynamicImports];
  const quoted = requests.flatMap(({ moduleRequest: at }) => (at ? source.slice(at.start, at.end) : []));
  return [...new Set(quoted.map((text) => text.slice(1, -1)))];
}

/** A message for each import of `file`, a path from the repository's root, that runs the wrong way. */
export function wrongImports(file: string, source: string): string[] {
  return specifiersIn(file, source).flatMap((specifier) => {
    const rule = brokenRule(file, specifier);
    return rule ? `${file} imports ${specifier}, but ${rule}.` : [];
  });
}

import type { Plugin } from "rolldown";

const IMPORT = /^let (node_\w+) = (require\("node:[\w/]+"\));$/gm;
/** Where the code wants the default export, the bundler assigns the variable again, with a copy of every member. */
const COPY = /^(node_\w+) = [\w$.]+\(\1(?:, 1)?\);$/gm;

/**
 * Loads each of Node's modules when the code first uses it. The bundler would load them at the top of every file, and
 * they take up to 3 ms each. It reaches their members through one variable, so that can stand in until then.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  renderChunk(code) {
    const copied = new Set(Array.from(code.matchAll(COPY), ([, name]) => name));
    return code.replace(COPY, "").replace(IMPORT, (_, name: string, load: string) => {
      const loaded = copied.has(name) ? `{ __proto__: ${load}, default: ${load} }` : load;
      return `let ${name} = new Proxy({}, { get: (_, member) => (${name} = ${loaded})[member] });`;
    });
  },
};

import type { Plugin } from "rolldown";

const IMPORT = /^let (node_\w+) = (require\("node:[\w/]+"\));$/gm;

/**
 * Loads each of Node's modules when the code first uses it. The bundler would load them at the top of every file, and
 * they take up to 3 ms each. It reaches their members through one variable, so that can stand in until then.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  renderChunk: (code) =>
    code.replace(IMPORT, (whole, name: string, load: string) =>
      // Where the code wants the default export, the bundler assigns the variable again, with a copy of every member.
      code.includes(`\n${name} = `)
        ? whole
        : `let ${name} = new Proxy({}, { get: (_, member) => (${name} = ${load})[member] });`,
    ),
};

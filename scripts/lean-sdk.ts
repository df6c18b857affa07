import type { Plugin } from "rolldown";

/** Keeps the Anthropic SDK quick to load. Timeloom uses its base client, streams and errors, with node-fetch. */
export const leanSdk: Plugin = {
  name: "lean-sdk",
  // node-fetch brings a polyfill of web streams, which every supported Node has, and helpers for uploading files.
  load: {
    filter: { id: /fetch-blob\/(streams\.cjs|from\.js)$/ },
    handler: (id) =>
      id.endsWith("from.js") ? "export let Blob, File, blobFrom, blobFromSync, fileFrom, fileFromSync;" : "",
  },
  transform: {
    filter: { id: /@anthropic-ai\/sdk\/.*\.mjs$/ },
    handler(code, id) {
      // A subclass for each error code would keep every resource of the API in the bundle. `errorCode` says the same.
      if (id.endsWith("/core/error-classes.mjs")) return "export const ERROR_CODE_CLASSES = new Map();";
      // The first touch of the global ReadableStream makes Node load web streams, and our bodies are strings.
      const lean = code.replace(
        /globalThis\.ReadableStream &&\s+([\w.]+) instanceof/g,
        'typeof $1 === "object" && $1 instanceof',
      );
      // The first touch of the global Headers makes Node load its own HTTP client.
      return /(new|instanceof) Headers\b/.test(code) ? `import { Headers } from "node-fetch";\n${lean}` : lean;
    },
  },
};

import type { Plugin } from "timeloom/plugin";

/** Every folder here is a bundled plugin. */
export const bundled: Plugin[] = Object.values(
  import.meta.glob<Plugin>("./*/index.ts", { eager: true, import: "default" }),
);

import { basename } from "node:path";
import type { DefineCommand } from "./context.ts";

/** By name. Each is loaded only when it runs, or when all of them are listed. */
export const SUBCOMMANDS: ReadonlyMap<string, () => Promise<DefineCommand>> = new Map(
  Object.entries(import.meta.glob<DefineCommand>("./commands/*.ts", { import: "default" })).map(([file, load]) => [
    basename(file, ".ts"),
    load,
  ]),
);

/** Those that nearly always use the object store. */
export const STORE_SUBCOMMANDS: ReadonlySet<string> = new Set(
  "checkpoints diff gc merge race redo rewind undo".split(" "),
);

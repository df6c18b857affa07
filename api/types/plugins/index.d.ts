import type { Plugin } from "timeloom/plugin";
/** Every folder here is a bundled plugin. */
export declare const bundled: Plugin[];

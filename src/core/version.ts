import manifest from "../../package.json" with { type: "json" };

export const version: string = manifest.version;

/** The oldest major version of Node that runs Timeloom. */
export const oldestNode: number = Number(manifest.engines.node.replace(">=", ""));

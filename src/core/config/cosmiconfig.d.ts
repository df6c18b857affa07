import type { CosmiconfigResult, InternalOptionsSync } from "cosmiconfig/dist/types.js";

// cosmiconfig ships this class without its declaration, which is why package.json pins its version.
declare module "cosmiconfig/dist/ExplorerSync.js" {
  export class ExplorerSync {
    constructor(options: InternalOptionsSync);
    load(file: string): CosmiconfigResult;
  }
}

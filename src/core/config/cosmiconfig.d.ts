import type { CosmiconfigResult, OptionsSync } from "cosmiconfig";

// cosmiconfig ships this class without its declaration, which is why package.json pins its version.
declare module "cosmiconfig/dist/ExplorerSync.js" {
  export class ExplorerSync {
    constructor(options: Partial<OptionsSync> & { moduleName: string; metaConfigFilePath: null });
    load(file: string): CosmiconfigResult;
  }
}

import type { Grant } from "./grants.ts";
export declare function grantHash({ file, key, value }: Grant): string;
/** The hashes of the grants that the user has trusted in one folder. It is kept outside the project. */
export declare class TrustFile {
  #private;
  constructor(home: string, root: string);
  get path(): string;
  read(): ReadonlySet<string>;
  add(grants: readonly Grant[]): Promise<void>;
  clear(): Promise<void>;
}

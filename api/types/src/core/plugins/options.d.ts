import { type Tree } from "../config/tree.ts";
/** `given` with the schema's defaults filled in. Throws, naming `where` they were set, if they do not fit. */
export declare function checkedOptions(schema: Tree, given: Tree, where: string): Tree;

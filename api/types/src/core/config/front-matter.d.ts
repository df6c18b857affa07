import { type Tree } from "./tree.ts";
export interface MarkdownFile {
  /** The YAML front matter. Every scalar is a string, `true` and `5` too. */
  fields: Tree;
  body: string;
}
export declare function readMarkdown(file: string): MarkdownFile;

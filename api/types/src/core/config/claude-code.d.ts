import { type Tree } from "./tree.ts";
export declare function fromClaudeSettings({ permissions, hooks, env }: Tree): Tree;
export declare function fromMcpConfig({ mcpServers }: Tree): Tree;

import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { McpServer } from "../config/schema.ts";
import { valueAt } from "../config/tree.ts";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { readWithin } from "../read-within.ts";
import { parseJson } from "../session/log-format.ts";

const MAX_FILE_BYTES = 100 * 2 ** 20;

export interface ClaudeServer {
  name: string;
  server: McpServer;
  scope: "user" | "local";
}

const Holder = v.object({
  mcpServers: v.optional(v.record(v.string(), McpServer), {}),
  disabledMcpServers: v.optional(v.array(v.string()), []),
});

/** The servers in `.claude.json`: the user's, then those for `folder` alone. That file is too large to read at each launch. */
export function claudeServers(env: NodeJS.ProcessEnv, folder: string): ClaudeServer[] {
  const file = join(env.CLAUDE_CONFIG_DIR || env.HOME || homedir(), ".claude.json");
  const hint = t("Add its servers with `timeloom mcp add`.", "请用 `timeloom mcp add` 添加其中的服务器。");
  const data = parseJson(unlessMissing(() => readWithin(file, MAX_FILE_BYTES, hint).toString().trim()) ?? "{}");
  const parsed = v.safeParse(v.tuple([Holder, Holder]), [data, valueAt(data, ["projects", folder]) ?? {}]);
  // The parser's own message could quote a token.
  if (!parsed.success)
    throw new UserError(t(`The MCP servers in ${file} cannot be read.`, `无法读取 ${file} 中的 MCP 服务器。`));
  const [user, local] = parsed.output;
  const of = ({ mcpServers }: v.InferOutput<typeof Holder>, scope: ClaudeServer["scope"]): ClaudeServer[] =>
    Object.entries(mcpServers).flatMap(([name, server]) =>
      local.disabledMcpServers.includes(name) ? [] : { name, server, scope },
    );
  return [...of(user, "user"), ...of(local, "local")];
}

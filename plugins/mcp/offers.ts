import { createHash } from "node:crypto";
import {
  type Client,
  type Tool as McpTool,
  ProtocolErrorCode,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import { type Command, hasCode, oneLine, splitArguments, type Tool, type ToolOutput } from "timeloom/plugin";
import { resultBlocks, toBlocks } from "./content.ts";
import { cut } from "./cut.ts";
import type { Server } from "./server.ts";

// What servers offer, as Timeloom's tools and commands.

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 4000;

/** The API takes 64 ASCII letters, digits, "_" and "-". A hash keeps apart the names that this would make alike. */
function qualifiedName(server: string, item: string, taken: ReadonlySet<string> = new Set()): string {
  const full = `mcp__${server}__${item}`;
  const safe = full.replace(/[^\w-]/g, "_");
  if (safe.length <= MAX_NAME_LENGTH && /^[ -~]*$/.test(full) && !taken.has(safe)) return safe;
  const hash = createHash("sha256").update(full).digest("hex").slice(0, 8);
  return `${safe.slice(0, MAX_NAME_LENGTH - hash.length - 1)}_${hash}`;
}

function serverTool(server: Server, tool: McpTool, name: string): Tool {
  // The API refuses these at the top of a schema. The server still checks them.
  const { oneOf, anyOf, allOf, ...inputSchema } = tool.inputSchema;
  const further =
    (oneOf ?? anyOf ?? allOf) ? `\nThe input must also fit ${JSON.stringify({ oneOf, anyOf, allOf })}` : "";
  return {
    name,
    description: cut((tool.description || tool.title || tool.name) + further, MAX_DESCRIPTION_LENGTH),
    inputSchema,
    // A server's own word that a tool only reads is no reason to skip the checkpoint.
    effect: "exec",
    readOnlyHint: tool.annotations?.readOnlyHint,
    // Its schema may be in any dialect, with patterns that JavaScript cannot read.
    checksOwnInput: true,
    title: (input) =>
      oneLine(
        Object.values(input)
          .filter((value) => typeof value !== "object")
          .join(" "),
      ),
    async run(input, scope, call): Promise<ToolOutput> {
      const mapped = Object.entries(input).map(([key, value]) => {
        const inProject =
          typeof value === "string" && value.startsWith(`${scope.project.root}/`) && !value.includes("\n");
        return [key, inProject && server.config.command ? scope.resolve(value) : value];
      });
      const result = await server.request(scope, (client) =>
        client.callTool(
          { name: tool.name, arguments: Object.fromEntries(mapped) },
          {
            ...server.requestOptions(call.signal),
            // The library makes the Mcp-Param headers from this. It would refuse an output schema that it cannot compile.
            toolDefinition: { name: tool.name, inputSchema: tool.inputSchema },
            onprogress: ({ progress, total, message }) =>
              call.progress(`${message ?? `${progress}/${total ?? "?"}`}\n`),
          },
        ),
      );
      return { content: await resultBlocks(result), isError: result.isError };
    },
  };
}

export function serverTools(servers: readonly Server[]): Tool[] {
  const taken = new Set<string>();
  return servers.flatMap((server) =>
    server.tools.map((tool) => {
      const name = qualifiedName(server.name, tool.name, taken);
      taken.add(name);
      return serverTool(server, tool, name);
    }),
  );
}

async function listResources(client: Client, options: RequestOptions): Promise<string> {
  const { resources } = await client.listResources(undefined, options);
  const { resourceTemplates } = await client.listResourceTemplates(undefined, options).catch((error: unknown) => {
    // Many servers that have resources do not know this request.
    if (hasCode(error, String(ProtocolErrorCode.MethodNotFound))) return { resourceTemplates: [] };
    throw error;
  });
  const lines = [
    ...resources.map(({ uri, name, description }) => `${uri} ${description ?? name}`),
    ...resourceTemplates.map(({ uriTemplate, name, description }) => `${uriTemplate} ${description ?? name}`),
  ];
  return lines.join("\n") || "It has no resources.";
}

export function resourceTools(servers: readonly Server[]): Tool[] {
  return servers
    .filter((server) => server.hasResources)
    .map((server) => ({
      name: qualifiedName(server.name, "mcp_resource"),
      description: `Reads a resource of the MCP server "${server.name}". Without a uri, lists its resources.`,
      inputSchema: { type: "object", properties: { uri: { type: "string" } } },
      effect: "exec",
      readOnlyHint: true,
      run: ({ uri }, scope, { signal }) =>
        server.request(scope, async (client): Promise<ToolOutput | string> => {
          const options = server.requestOptions(signal);
          if (typeof uri !== "string") return listResources(client, options);
          const { contents } = await client.readResource({ uri }, options);
          return { content: await toBlocks(contents.map((resource) => ({ type: "resource", resource }))) };
        }),
    }));
}

/** Each word or quotation fills one of the prompt's arguments, and the last argument takes the rest. */
export function promptCommands(server: Server): Command[] {
  return server.prompts.map(({ name, description, arguments: parameters = [] }) => {
    const id = qualifiedName(server.name, name);
    return {
      id,
      title: oneLine(description ?? name),
      usage: parameters
        .map((parameter) => (parameter.required ? `<${parameter.name}>` : `[${parameter.name}]`))
        .join(" "),
      async run(args, scope): Promise<void> {
        const words = splitArguments(args);
        const rest = (index: number): string => (index === 0 && words.length > 1 ? args : words.slice(index).join(" "));
        const given = parameters
          .slice(0, words.length)
          .map(({ name }, index) => [name, index === parameters.length - 1 ? rest(index) : words[index]]);
        const { messages } = await server.request(scope, (client) =>
          client.getPrompt({ name, arguments: Object.fromEntries(given) }, server.requestOptions()),
        );
        await scope.prompt(`/${id} ${args}`.trim(), {
          content: await toBlocks(messages.map(({ content }) => content)),
        });
      },
    };
  });
}

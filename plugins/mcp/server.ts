import { isAbsolute } from "node:path";
import type { Client, Tool as McpTool, Prompt, RequestOptions } from "@modelcontextprotocol/client";
import { type App, childEnvironment, describeError, type McpServer, type Scope, t } from "timeloom/plugin";
import { Connection, describeFailure, type Launch, sessionExpired } from "./connection.ts";
import { oversizedMessage } from "./message-limit.ts";

const CALL_TIMEOUT_MS = 600_000;

/** A configured server: what it offers, and its connections. */
export class Server {
  readonly name: string;
  readonly config: McpServer;
  state: "connecting" | "connected" | "failed" = "connecting";
  error: string | undefined;
  tools: readonly McpTool[] = [];
  prompts: readonly Prompt[] = [];
  instructions: string | undefined;
  hasResources = false;
  /** Settles when the newest attempt to connect has, and never fails. */
  settled: Promise<void>;
  readonly #app: App;
  readonly #changed: () => void;
  /** By folder. A branch with a folder of its own gets a process there, so that what it changes stays in the branch. */
  readonly #connections = new Map<string, Connection>();

  constructor(app: App, name: string, config: McpServer, changed: () => void) {
    this.#app = app;
    this.name = name;
    this.config = config;
    this.#changed = changed;
    this.settled = this.#start();
  }

  reconnect(): Promise<void> {
    this.state = "connecting";
    this.settled = this.close().then(() => this.#start());
    return this.settled;
  }

  warnIfLate(seconds: number): void {
    if (this.state !== "connecting") return;
    const late = t(
      `it is not ready after ${seconds} s, so the prompt is sent without its tools.`,
      `${seconds} 秒后仍未就绪，提示词将在没有其工具的情况下发送。`,
    );
    this.#warn(`${late}\n${this.#connections.get(this.#app.project.root)?.log ?? ""}`.trim());
  }

  /** Makes a request for a session. If an HTTP server has been restarted, it is made again in a new session there. */
  async request<T>(scope: Scope, send: (client: Client) => Promise<T>): Promise<T> {
    const connection = await this.#connection(scope);
    try {
      return await send(connection.client);
    } catch (error) {
      if (!sessionExpired(error)) throw new Error(connection.oversized ? oversizedMessage() : describeFailure(error));
      // Of several calls that failed together, only the first reconnects.
      if (this.#connections.get(this.#app.project.root) === connection) void this.reconnect();
      return send((await this.#connection(scope)).client);
    }
  }

  /** The connection for this session's folder. A server that has died is started again. */
  async #connection(scope: Scope): Promise<Connection> {
    const { root } = this.#app.project;
    const folder = this.config.command ? scope.workspace : root;
    if (folder === root) await (this.state === "failed" ? this.reconnect() : this.settled);
    let connection = this.#connections.get(folder);
    if (folder !== root && (!connection || connection.closed)) {
      const mapPath = (argument: string): string => (isAbsolute(argument) ? scope.resolve(argument) : argument);
      connection = new Connection({ ...this.#launch(folder), mapPath });
      this.#connections.set(folder, connection);
    }
    await connection?.ready;
    if (!connection || connection.closed) throw new Error(this.error ?? `The MCP server ${this.name} has stopped.`);
    return connection;
  }

  requestOptions(signal?: AbortSignal): RequestOptions {
    return {
      signal,
      timeout: this.config.timeout ?? (Number(this.#app.settings.env.MCP_TOOL_TIMEOUT) || CALL_TIMEOUT_MS),
    };
  }

  /** Ends every connection, or all but those in `keep`. */
  async close(keep: readonly string[] = []): Promise<void> {
    const ending = [...this.#connections].filter(([folder]) => !keep.includes(folder));
    for (const [folder] of ending) this.#connections.delete(folder);
    await Promise.all(ending.map(([, connection]) => connection.close()));
  }

  #launch(folder: string): Launch {
    const { env, current } = this.#app.settings;
    return { config: this.config, folder, env: childEnvironment(env, current, { CLAUDE_PROJECT_DIR: folder }) };
  }

  async #start(): Promise<void> {
    const { root } = this.#app.project;
    const whileCurrent = (action: () => void): void => {
      if (this.#connections.get(root) === connection) action();
    };
    const refresh = (): Promise<void> =>
      this.#list(connection.client).then(
        () => whileCurrent(this.#changed),
        (error: unknown) => whileCurrent(() => this.#fail(describeError(error))),
      );
    const follow = { autoRefresh: false, debounceMs: 0, onChanged: refresh };
    const stopped = (): string => `${t("The server stopped.", "服务器已停止。")}\n${connection.log}`.trim();
    const connection: Connection = new Connection(this.#launch(root), {
      listChanged: { tools: follow, prompts: follow },
      onLost: () => this.state === "connected" && this.#fail(stopped()),
    });
    this.#connections.set(root, connection);
    await connection.ready.then(refresh, (error: unknown) => whileCurrent(() => this.#fail(describeError(error))));
  }

  async #list(client: Client): Promise<void> {
    const offers = client.getServerCapabilities();
    const options = { cacheMode: "bypass" } as const;
    const tools = offers?.tools ? (await client.listTools(undefined, options)).tools : [];
    this.tools = tools.filter((tool) => this.#isAccepted(tool));
    try {
      this.prompts = offers?.prompts ? (await client.listPrompts(undefined, options)).prompts : [];
    } catch (error) {
      const cause = describeError(error);
      this.#warn(t(`its prompts could not be listed: ${cause}`, `无法列出其提示词：${cause}`));
    }
    this.hasResources = offers?.resources !== undefined;
    this.instructions = client.getInstructions();
    this.state = "connected";
    this.error = undefined;
  }

  /** One tool with such an argument would make the API refuse every request. */
  #isAccepted({ name, inputSchema }: McpTool): boolean {
    const odd = Object.keys(inputSchema.properties ?? {}).find((key) => !/^[\w.-]{1,64}$/.test(key));
    if (odd === undefined) return true;
    this.#warn(
      t(
        `${name} is left out, because the API takes no argument named "${odd}".`,
        `已略过 ${name}：API 不接受名为“${odd}”的参数。`,
      ),
    );
    return false;
  }

  #warn(problem: string): void {
    this.#app.notify(t(`MCP server ${this.name}: ${problem}`, `MCP 服务器 ${this.name}：${problem}`), "warning");
  }

  /** Its tools stay, because a changed tool list costs the prompt cache, and the next call starts it again. */
  #fail(error: string): void {
    this.state = "failed";
    this.error = error;
    this.#app.notify(
      t(`MCP server ${this.name} failed: ${error}`, `MCP 服务器 ${this.name} 出错：${error}`),
      "warning",
    );
    this.#changed();
  }
}

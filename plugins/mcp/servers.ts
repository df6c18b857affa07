import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { App } from "timeloom/plugin";
import { cut } from "./cut.ts";
import { promptCommands, resourceTools, serverTools } from "./offers.ts";
import { Server } from "./server.ts";

/** How long a prompt waits for servers that have only just been started. Later ones join a later request. */
const WAIT_MS = { screen: 1000, headless: 10_000 };
const MAX_INSTRUCTIONS_LENGTH = 8000;

/** Keeps the running servers in step with the settings, and the tool list in step with the servers. */
export class Servers {
  readonly #app: App;
  readonly #servers = new Map<string, Server>();
  #withdraw: (() => void)[] = [];
  #waitUntil = 0;

  constructor(app: App) {
    this.#app = app;
    app.hooks.reminders.tap((reminders) => {
      const texts = this.all.flatMap(({ name, instructions }) =>
        instructions ? [`From the MCP server "${name}":\n${cut(instructions, MAX_INSTRUCTIONS_LENGTH)}`] : [],
      );
      return texts.length > 0 ? { ...reminders, mcp: texts.join("\n\n") } : undefined;
    });
    app.hooks.sessionClose.tap((_, closing) => {
      const inUse = app.sessions.opened.filter((scope) => scope !== closing).map((scope) => scope.workspace);
      return Promise.all(this.all.map((server) => server.close([app.project.root, ...inUse])));
    });
  }

  get all(): Server[] {
    return [...this.#servers.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Starts, restarts and stops servers to match the settings. */
  follow(): void {
    const { mcpServers, disabledMcpjsonServers: turnedDown } = this.#app.settings.current;
    const wanted = new Map(
      Object.entries(mcpServers).filter(([name, { disabled }]) => !disabled && !turnedDown?.includes(name)),
    );
    for (const [name, server] of this.#servers) {
      if (isDeepStrictEqual(server.config, wanted.get(name))) continue;
      this.#servers.delete(name);
      void server.close();
      this.#publish();
    }
    for (const [name, config] of wanted) {
      if (this.#servers.has(name)) continue;
      this.#servers.set(name, new Server(this.#app, name, config, () => this.#publish()));
      this.#waitUntil = Date.now() + WAIT_MS[this.#app.ui ? "screen" : "headless"];
    }
  }

  async briefWait(): Promise<void> {
    const left = this.#waitUntil - Date.now();
    if (left <= 0) return;
    await Promise.race([Promise.all(this.all.map(({ settled }) => settled)), delay(left, undefined, { ref: false })]);
    // On a screen /mcp shows them, but a headless run may end before they fail.
    if (!this.#app.ui) for (const server of this.all) server.warnIfLate(WAIT_MS.headless / 1000);
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((server) => server.close()));
  }

  #publish(): void {
    for (const withdraw of this.#withdraw) withdraw();
    const { hooks, sessions } = this.#app;
    const tools = [...serverTools(this.all), ...resourceTools(this.all)];
    const commands = this.all.flatMap(promptCommands);
    this.#withdraw = [
      hooks.tools.tap((others) => [...others, ...tools]),
      hooks.commands.tap((others) => [...others, ...commands]),
    ];
    for (const scope of sessions.opened) scope.ui?.refresh();
  }
}

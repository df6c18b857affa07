import { untilAborted } from "../abort.ts";
import { type KeyOptions, Keys } from "../auth/keys.ts";
import type { Settings } from "../config/schema.ts";
import { UserError } from "../errors.ts";
import { textBlock } from "../session/content.ts";
import type { Connection } from "./connection.ts";
import {
  activeProfile,
  defaultModel,
  type ModelTraits,
  mappedAlias,
  modelTraits,
  resolveEndpoint,
} from "./endpoint.ts";
import { costOf, KNOWN_MODELS } from "./models.ts";
import type { ModelReply, Provider } from "./provider.ts";
import { proxyFor } from "./proxy.ts";
import { requestBody } from "./request-body.ts";

/** The Anthropic API, or the compatible endpoint that settings name. A new key or profile applies to the next request. */
export function createProvider(options: KeyOptions): Provider {
  const { settings } = options;
  const keys = new Keys(options);
  let requested = false;
  let open: { id: string; connection: Promise<Connection> } | undefined;
  /** The connection that was last used, and the settings that led to it. */
  let last: { current: Settings; connection: Connection } | undefined;

  const describe = (model: string): ModelTraits =>
    modelTraits(mappedAlias(model, settings), activeProfile(settings.current));

  async function connect(): Promise<Connection> {
    // Reading the environment is slow enough to be worth doing once.
    const now = { current: settings.current, env: settings.env };
    const endpoint = resolveEndpoint(now);
    const route = { endpoint, proxy: proxyFor(endpoint.url, now.env), key: await keys.read(now) };
    const id = JSON.stringify(route);
    if (open?.id !== id) open = { id, connection: import("./connection.ts").then((sdk) => sdk.Connection.open(route)) };
    last = { current: now.current, connection: await open.connection };
    return last.connection;
  }

  return {
    name: "anthropic",
    describe,
    secrets: () => keys.seen(),

    models(): ModelTraits[] {
      const own = activeProfile(settings.current)?.model;
      return (own && !own.includes("claude") ? [own] : KNOWN_MODELS.map(({ id }) => id)).map(describe);
    },

    async prepare(): Promise<void> {
      try {
        await connect();
        const { Connection } = await import("./connection.ts");
        const messages = [{ role: "user" as const, content: [textBlock("rehearsal")] }];
        const body = requestBody({ model: "", system: "", tools: [], messages }, describe(defaultModel(settings)));
        if (!requested) await Connection.rehearse(resolveEndpoint(settings).url.protocol, body);
      } catch (error) {
        // The first request meets the same mistake, and reports it where the user is looking.
        if (!(error instanceof UserError)) throw error;
      }
    },

    anticipate(): void {
      // Other settings may name another endpoint, and finding its key could open the keychain's dialog.
      if (last?.current === settings.current) last.connection.standby.open();
    },

    async stream(request, streamOptions): Promise<ModelReply> {
      requested = true;
      const model = describe(request.model);
      const connection = await untilAborted(connect(), streamOptions.signal);
      const reply = await connection.send(requestBody(request, model), settings.current.network, streamOptions);
      return { ...reply, model: model.id, cost: model.price && costOf(reply.usage, model.price) };
    },
  };
}

import type { Settings } from "../config/schema.ts";
import { type Route } from "./failures.ts";
import type { ModelReply, StreamOptions } from "./provider.ts";
/** The SDK's client for one endpoint and key. */
export declare class Connection {
  #private;
  private constructor();
  static open(route: Route): Promise<Connection>;
  /**
   * Takes a request as far as the name lookup, which is refused here, so nothing leaves the process. The first real
   * request then finds the code compiled and the certificates loaded, and is sent several times sooner.
   */
  static rehearse(protocol: string, body: string): Promise<void>;
  /** The SDK's own retries are unseen, and never cover a stream that has begun, so they are done here. */
  send(body: string, limits: Settings["network"], options: StreamOptions): Promise<Omit<ModelReply, "model">>;
}

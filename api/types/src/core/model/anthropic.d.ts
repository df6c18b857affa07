import { type KeyOptions } from "../auth/keys.ts";
import type { Provider } from "./provider.ts";
/** The Anthropic API, or the compatible endpoint that settings name. A new key or profile applies to the next request. */
export declare function createProvider(options: KeyOptions): Provider;

export { activeProfile, defaultModel } from "./endpoint.ts";
export { ModelError, type ModelFault } from "./model-error.ts";
export { inputTokens } from "./models.ts";
export {
  EFFORTS,
  type Effort,
  type ModelInfo,
  type ModelReply,
  type ModelRequest,
  type Price,
  type Provider,
  type StreamEvent,
  type StreamOptions,
} from "./provider.ts";
export { connectionAgent, proxyFor } from "./proxy.ts";

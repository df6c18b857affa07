import type { Profile, Settings } from "../config/schema.ts";
import type { ModelInfo } from "./provider.ts";
export declare const ANTHROPIC_URL = "https://api.anthropic.com";
/** What decides where requests go. An untrusted project's profiles and variables are in neither part. */
export interface EndpointSettings {
  readonly current: Settings;
  readonly env: NodeJS.ProcessEnv;
}
export interface Endpoint {
  url: URL;
  profile:
    | (Profile & {
        name: string;
      })
    | undefined;
}
export declare function activeProfile({ profile: name, profiles }: Settings): Endpoint["profile"];
export declare function resolveEndpoint(settings: EndpointSettings): Endpoint;
/** The model of a session that has not chosen one. */
export declare function defaultModel(settings: EndpointSettings): string;
export interface ModelTraits extends ModelInfo {
  /** `none` leaves the parameter out. */
  thinking: "adaptive" | "enabled" | "disabled" | "none";
}
export declare function modelTraits(name: string, profile: Profile | undefined): ModelTraits;

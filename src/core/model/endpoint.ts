import type { Profile, Settings } from "../config/schema.ts";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { DEFAULT_MODEL, fullModelId, knownModel } from "./models.ts";
import type { ModelInfo } from "./provider.ts";

export const ANTHROPIC_URL = "https://api.anthropic.com";

/** What decides where requests go. An untrusted project's profiles and variables are in neither part. */
export interface EndpointSettings {
  readonly current: Settings;
  readonly env: NodeJS.ProcessEnv;
}

export interface Endpoint {
  url: URL;
  profile: (Profile & { name: string }) | undefined;
}

export function activeProfile({ profile: name, profiles }: Settings): Endpoint["profile"] {
  const profile = name === undefined ? undefined : profiles[name];
  return name === undefined || !profile ? undefined : { ...profile, name };
}

export function resolveEndpoint(settings: EndpointSettings): Endpoint {
  const { current } = settings;
  const profile = activeProfile(current);
  if (current.profile !== undefined && !profile) {
    const names = Object.keys(current.profiles).join(", ") || t("none", "无");
    throw new UserError(
      t(`There is no profile named "${current.profile}".`, `没有名为“${current.profile}”的端点配置。`),
      t(`Add it under "profiles" in settings. Defined: ${names}.`, `请在设置的 "profiles" 中添加。已有：${names}。`),
    );
  }
  const address = profile?.baseUrl ?? (settings.env.ANTHROPIC_BASE_URL?.trim() || ANTHROPIC_URL);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return { url, profile };
  // The value is not repeated, since it may hold a password or be a key in the wrong variable.
  const where = profile ? `profiles.${profile.name}.baseUrl` : "ANTHROPIC_BASE_URL";
  throw new UserError(
    t(`${where} is not an http(s) address without a password.`, `${where} 不是有效的 http(s) 地址（不能包含密码）。`),
    t(`Write it like ${ANTHROPIC_URL}.`, `请写成 ${ANTHROPIC_URL} 这样的形式。`),
  );
}

/** The model of a session that has not chosen one. */
export function defaultModel(settings: EndpointSettings): string {
  const { current } = settings;
  const { ANTHROPIC_MODEL, ANTHROPIC_DEFAULT_OPUS_MODEL } = settings.env;
  return (
    activeProfile(current)?.model ?? (ANTHROPIC_MODEL || current.model || ANTHROPIC_DEFAULT_OPUS_MODEL || DEFAULT_MODEL)
  );
}

/** Gateways tell their users to map the aliases to the gateway's own names, in `ANTHROPIC_DEFAULT_SONNET_MODEL` and its like. */
export function mappedAlias(name: string, settings: EndpointSettings): string {
  if (!/^(opus|sonnet|haiku|fable)$/.test(name)) return name;
  return settings.env[`ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`] || name;
}

export interface ModelTraits extends ModelInfo {
  /** `none` leaves the parameter out. */
  thinking: "adaptive" | "enabled" | "disabled" | "none";
}

const UNKNOWN_WINDOW = 128_000;
const UNKNOWN_OUTPUT = 8192;

export function modelTraits(name: string, profile: Profile | undefined): ModelTraits {
  const id = fullModelId(name);
  const known = knownModel(id);
  const contextWindow = profile?.contextWindow ?? known?.contextWindow ?? UNKNOWN_WINDOW;
  const thinking = profile?.thinking ?? "auto";
  return {
    id,
    contextWindow,
    maxOutput: profile?.maxOutput ?? Math.min(known?.maxOutput ?? UNKNOWN_OUTPUT, Math.ceil(contextWindow / 3)),
    efforts: known?.efforts ?? [],
    thinking: thinking === "auto" ? (known?.thinking ?? "none") : thinking,
    // Only Claude binds thinking to the history, and several other models insist on getting theirs back.
    keepsThinking: profile?.keepThinking ?? !id.includes("claude"),
    price: known?.price,
  };
}

/** The settings that shape a child's environment. */
export interface EnvironmentSettings {
  env: Readonly<Record<string, string>>;
  profiles: Readonly<Record<string, { apiKeyEnv?: string | undefined }>>;
}

const KEY_VARIABLES = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS"];

/** Placeholder keys such as "ollama" are ordinary words, and other variables may hold them by chance. */
export function isRealKey(key: string): boolean {
  return key.length >= 16;
}

function keyVariables(settings: EnvironmentSettings): string[] {
  return [...KEY_VARIABLES, ...Object.values(settings.profiles).flatMap((profile) => profile.apiKeyEnv ?? [])];
}

/** The keys that the environment and the `env` setting hold. */
export function apiKeys(base: NodeJS.ProcessEnv, settings: EnvironmentSettings): string[] {
  return keyVariables(settings)
    .flatMap((name) => [base[name]?.trim() ?? "", settings.env[name]?.trim() ?? ""])
    .filter(isRealKey);
}

/**
 * The environment for any child process: `base`, the `env` setting, then `extra`.
 * Variables that name an API key, and copies of a key under other names, are left out.
 */
export function childEnvironment(
  base: NodeJS.ProcessEnv,
  settings: EnvironmentSettings,
  extra: NodeJS.ProcessEnv = {},
): Record<string, string> {
  const names = keyVariables(settings);
  const keys = apiKeys(base, settings);
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...base, ...settings.env, ...extra })) {
    if (value !== undefined && !names.includes(name) && !keys.some((key) => value.includes(key))) env[name] = value;
  }
  return env;
}

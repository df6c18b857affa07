/** The settings that shape a child's environment. */
export interface EnvironmentSettings {
  env: Readonly<Record<string, string>>;
  profiles: Readonly<
    Record<
      string,
      {
        apiKeyEnv?: string | undefined;
      }
    >
  >;
}
/**
 * The environment for any child process: `base`, the `env` setting, then `extra`.
 * Variables that name an API key, and copies of a key under other names, are left out.
 */
export declare function childEnvironment(
  base: NodeJS.ProcessEnv,
  settings: EnvironmentSettings,
  extra?: NodeJS.ProcessEnv,
): Record<string, string>;

import { join } from "node:path";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { activeProfile, type EndpointSettings, resolveEndpoint } from "../model/endpoint.ts";
import { ModelError } from "../model/model-error.ts";
import { childEnvironment, isRealKey } from "../shell/environment.ts";
import { readKeyFile, type StoredKey, updateKeyFile } from "./key-file.ts";
import type { KeychainAnswer } from "./keychain.ts";
import type { KeychainRequest } from "./keychain-request.ts";

export interface KeyOptions {
  home: string;
  settings: EndpointSettings;
}

export interface ApiKey {
  value: string;
  /** The environment variable that holds it, unless it is stored. */
  variable?: string;
}

export type KeySource = { in: "environment"; variable: string } | StoredKey;

const ANTHROPIC_VARIABLES = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"];

/** A profile has keys of its own: it gets Anthropic's only by naming that variable. */
function keyVariables({ current }: EndpointSettings): string[] {
  const profile = activeProfile(current);
  return profile ? [profile.apiKeyEnv ?? []].flat() : ANTHROPIC_VARIABLES;
}

/** A profile's key is stored under its address, so that it cannot follow the name to another host. */
function accountOf(settings: EndpointSettings): string {
  return settings.current.profile === undefined ? "anthropic" : resolveEndpoint(settings).url.origin;
}

function wellFormed(text: string, where: string): string {
  const key = text.trim();
  if (/^[\x21-\x7e]{1,8192}$/.test(key)) return key;
  throw new ModelError(
    "auth",
    t(`${where} is not an API key.`, `${where}不是有效的 API 密钥。`),
    t("A key is one word of plain ASCII. Copy it again.", "密钥应是不含空格的一串 ASCII 字符，请重新复制。"),
  );
}

function keysInFile(file: string): string[] {
  try {
    return Object.values(readKeyFile(file)).flatMap((stored) => (stored?.in === "file" ? [stored.key] : []));
  } catch (error) {
    // A broken file is reported when a key is needed from it.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The API key of the endpoint in use: from the environment, else the keychain, else an owner-only file. */
export class Keys {
  readonly file: string;
  readonly #settings: EndpointSettings;
  readonly #seen = new Set<string>();
  #inFile: string[] | undefined;
  #fetched: { entry: string; answer: Promise<KeychainAnswer> } | undefined;

  constructor({ home, settings }: KeyOptions) {
    this.file = join(home, "credentials.json");
    this.#settings = settings;
  }

  /** Where the key would come from. It does not touch the keychain. */
  source(settings = this.#settings): KeySource | undefined {
    const { env } = settings;
    const variable = keyVariables(settings).find((name) => env[name]?.trim());
    return variable ? { in: "environment", variable } : readKeyFile(this.file)[accountOf(settings)];
  }

  /** Whether a request would fail for want of a key. A profile that names no variable may need none. */
  isMissing(): boolean {
    return keyVariables(this.#settings).length > 0 && !this.source();
  }

  async read(settings = this.#settings): Promise<ApiKey | undefined> {
    const source = this.source(settings);
    if (source?.in === "environment") {
      const { variable } = source;
      return { value: wellFormed(settings.env[variable] ?? "", t(variable, `${variable} 的值`)), variable };
    }
    if (source) {
      const value = source.in === "file" ? source.key : await this.#fromKeychain(source.entry);
      this.#seen.add(value);
      return { value };
    }
    const [variable] = keyVariables(settings);
    if (!variable) return undefined;
    throw new ModelError(
      "auth",
      t("There is no API key.", "尚未设置 API 密钥。"),
      t(
        `Set ${variable}, or store a key with /login or \`timeloom auth login\`. \`timeloom demo\` needs none.`,
        `请设置 ${variable}，或用 /login、\`timeloom auth login\` 保存密钥。\`timeloom demo\` 无需密钥。`,
      ),
    );
  }

  /** The stored keys that could turn up in text: all those in the file, and any that the keychain has given. */
  seen(): string[] {
    this.#inFile ??= keysInFile(this.file);
    return [...this.#inFile, ...this.#seen].filter(isRealKey);
  }

  /** Stores a key, and tells the user where. */
  async store(text: string): Promise<string> {
    const secret = wellFormed(text, t("That", "输入的内容"));
    const account = accountOf(this.#settings);
    readKeyFile(this.file); // A file that cannot be updated should stop this before the keychain changes.
    // A new entry each time tells running sessions that their copy is stale.
    const entry = `${account} ${new Date().toISOString()}`;
    const answer = await this.#ask({ action: "set", entry, secret });
    const stored: StoredKey = answer.ok ? { in: "keychain", entry } : { in: "file", key: secret };
    const previous = await updateKeyFile(this.file, account, stored);
    const cleared =
      previous?.in === "keychain" ? await this.#ask({ action: "delete", entry: previous.entry }) : undefined;
    const source = this.source();
    return [
      answer.ok
        ? t("The key is stored in the system keychain.", "密钥已存入系统钥匙串。")
        : t(
            `The key is stored in ${this.file}, which only you can read. No keychain could be used (${answer.problem}).`,
            `密钥已存入 ${this.file}，仅你本人可读。系统钥匙串不可用（${answer.problem}）。`,
          ),
      cleared?.ok === false && t("The previous key is still in the keychain.", "之前的密钥仍留在钥匙串中。"),
      source?.in === "environment" &&
        t(`${source.variable} is set, and is used in its place.`, `${source.variable} 已设置，将优先使用它。`),
    ]
      .filter(Boolean)
      .join("\n");
  }

  /** Removes the stored key, and tells the user what is left. */
  async remove(): Promise<string> {
    const account = accountOf(this.#settings);
    const stored = readKeyFile(this.file)[account];
    const answer = stored?.in === "keychain" ? await this.#ask({ action: "delete", entry: stored.entry }) : undefined;
    if (answer?.ok === false) throw keychainError(answer.problem);
    if (stored) await updateKeyFile(this.file, account, undefined);
    const done = stored
      ? t("The stored key is removed.", "已删除保存的密钥。")
      : t("No key was stored.", "没有已保存的密钥。");
    const left = this.source();
    if (left?.in !== "environment") return done;
    return `${done}\n${t(`${left.variable} is still set.`, `${left.variable} 仍然有效。`)}`;
  }

  async #fromKeychain(entry: string): Promise<string> {
    if (this.#fetched?.entry !== entry) this.#fetched = { entry, answer: this.#ask({ action: "get", entry }) };
    const answer = await this.#fetched.answer;
    if (answer.ok && answer.secret) return answer.secret;
    this.#fetched = undefined;
    throw keychainError(answer.ok ? t("the key is no longer there", "其中已没有该密钥") : answer.problem);
  }

  async #ask(request: KeychainRequest): Promise<KeychainAnswer> {
    const { askKeychain } = await import("./keychain.ts");
    return askKeychain(request, childEnvironment(this.#settings.env, this.#settings.current));
  }
}

function keychainError(problem: string): ModelError {
  return new ModelError(
    "auth",
    t(`The system keychain failed: ${problem}`, `系统钥匙串出错：${problem}`),
    t("Unlock it and try again, or run `timeloom auth login`.", "请解锁后重试，或运行 `timeloom auth login`。"),
  );
}

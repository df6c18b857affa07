import { type EndpointSettings } from "../model/endpoint.ts";
import { type StoredKey } from "./key-file.ts";
export interface KeyOptions {
  home: string;
  settings: EndpointSettings;
}
export interface ApiKey {
  value: string;
  /** The environment variable that holds it, unless it is stored. */
  variable?: string;
}
export type KeySource =
  | {
      in: "environment";
      variable: string;
    }
  | StoredKey;
/** The API key of the endpoint in use: from the environment, else the keychain, else an owner-only file. */
export declare class Keys {
  #private;
  readonly file: string;
  constructor({ home, settings }: KeyOptions);
  /** Where the key would come from. It does not touch the keychain. */
  source(settings?: EndpointSettings): KeySource | undefined;
  /** Whether a request would fail for want of a key. A profile that names no variable may need none. */
  isMissing(): boolean;
  read(settings?: EndpointSettings): Promise<ApiKey | undefined>;
  /** The stored keys that have been read. */
  seen(): string[];
  /** Stores a key, and tells the user where. */
  store(text: string): Promise<string>;
  /** Removes the stored key, and tells the user what is left. */
  remove(): Promise<string>;
}

import type { KeychainRequest } from "./keychain-request.ts";
/** The secret that was asked for, which is empty if there is none, or why the keychain could not be used. */
export type KeychainAnswer =
  | {
      ok: true;
      secret: string;
    }
  | {
      ok: false;
      problem: string;
    };
export declare function askKeychain(request: KeychainRequest, env: NodeJS.ProcessEnv): Promise<KeychainAnswer>;

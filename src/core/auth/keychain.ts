import { execFile } from "node:child_process";
import { hasCode } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { entryFile } from "../install.ts";
import type { KeychainRequest } from "./keychain-request.ts";

/** Long enough to type a password into the system's unlock dialog. */
const TIME_LIMIT_SECONDS = 20;

/** The secret that was asked for, which is empty if there is none, or why the keychain could not be used. */
export type KeychainAnswer = { ok: true; secret: string } | { ok: false; problem: string };

export function askKeychain(request: KeychainRequest, env: NodeJS.ProcessEnv): Promise<KeychainAnswer> {
  return new Promise((resolve, reject) => {
    const options = { env, timeout: TIME_LIMIT_SECONDS * 1000, killSignal: "SIGKILL" } as const;
    const child = execFile(process.execPath, [entryFile("keychain")], options, (error, secret, said) => {
      if (!error) return resolve({ ok: true, secret });
      const silent = t(`no answer in ${TIME_LIMIT_SECONDS} s`, `${TIME_LIMIT_SECONDS} 秒内没有响应`);
      resolve({ ok: false, problem: error.killed ? silent : oneLine(said.trim().split("\n")[0] || error.message) });
    });
    // A child that ended without reading is reported above.
    child.stdin?.on("error", (error) => hasCode(error, "EPIPE") || reject(error));
    // The secret goes through a pipe, since other users can read a process's arguments.
    child.stdin?.end(JSON.stringify(request));
  });
}

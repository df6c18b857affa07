import { json } from "node:stream/consumers";
import * as v from "valibot";
import { describeError } from "../errors.ts";
import { KeychainRequest } from "./keychain-request.ts";

// One keychain call. It has a process to itself, because a keychain that hangs keeps even process.exit() waiting.

const SERVICE = "timeloom";

async function perform(request: KeychainRequest): Promise<string> {
  const { default: keytar } = await import("keytar");
  if (request.action === "get") return (await keytar.getPassword(SERVICE, request.entry)) ?? "";
  if (request.action === "set") await keytar.setPassword(SERVICE, request.entry, request.secret);
  else await keytar.deletePassword(SERVICE, request.entry);
  return "";
}

json(process.stdin)
  .then((input) => perform(v.parse(KeychainRequest, input)))
  .then(
    (secret) => process.stdout.write(secret),
    (error: unknown) => {
      process.stderr.write(describeError(error));
      process.exitCode = 1;
    },
  );

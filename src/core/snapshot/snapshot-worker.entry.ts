import { parentPort, workerData } from "node:worker_threads";
import { useCodeCache } from "../code-cache.ts";
import { UserError } from "../errors.ts";
import { chooseLanguage } from "../i18n.ts";
import type { Reply, Request } from "./protocol.ts";
import { explain } from "./worker/failures.ts";
import type { Service } from "./worker/service.ts";

const saveCodeCache = useCodeCache(module, workerData, "worker");
const loaded = import("./worker/service.ts");
let serving = 0;
let service: Promise<Service> | undefined;

function send(reply: Reply<unknown>): void {
  parentPort?.postMessage(reply);
}

async function answer({ channel, id, setup, language, method, args }: Request): Promise<void> {
  chooseLanguage(language, {});
  if (channel !== serving) [serving, service] = [channel, undefined];
  try {
    if (method === "close" && !service) return send({ type: "answer", id, value: undefined });
    // A store that failed to open, as on a full disk, is tried again with the next request.
    service ??= loaded
      .then(({ Service }) => Service.open(setup, send))
      .catch((error: unknown) => {
        service = undefined;
        throw error;
      });
    const opened = await service;
    if (method === "close") saveCodeCache();
    send({ type: "answer", id, value: await Reflect.apply(opened[method], opened, args) });
  } catch (cause) {
    const error = explain(cause, setup.dir);
    const forUser = error instanceof UserError;
    send({ type: "error", id, message: error.message, hint: forUser ? error.hint : undefined, forUser });
  }
}

parentPort?.on("message", answer);

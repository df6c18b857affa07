import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import * as v from "valibot";
import { withinTime } from "../core/abort.ts";
import { hasCode, UserError, unlessMissing } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import { parseJson } from "../core/session/log-format.ts";
import { type HostInfo, Link, type ToClient, type ToHost } from "./protocol.ts";

// `hosts/<id>.sock` is a running host, and `hosts/<id>.json` one that finished while it was detached.

/** The longest socket path on macOS; Linux allows four bytes more. */
const SOCKET_PATH_LIMIT = 103;
const ANSWER_LIMIT_MS = 3000;
const FINISHED_KEPT_MS = 7 * 86_400_000;

const Finished = v.object({
  version: v.number(),
  id: v.string(),
  folder: v.string(),
  at: v.number(),
  state: v.literal("finished"),
  sessions: v.array(v.object({ id: v.string(), name: v.string(), status: v.picklist(["idle", "done", "failed"]) })),
});

function hostsDir(home: string): string {
  return join(home, "hosts");
}

/** Binds or connects at a host's socket. Under a deep data folder, only a relative path is short enough. */
function atSocket<T>(home: string, id: string, use: (path: string) => T): T {
  const path = join(hostsDir(home), `${id}.sock`);
  if (Buffer.byteLength(path) <= SOCKET_PATH_LIMIT) return use(path);
  const before = process.cwd();
  process.chdir(hostsDir(home));
  try {
    return use(`./${id}.sock`);
  } finally {
    process.chdir(before);
  }
}

/** Accepts clients until the process exits. */
export async function listen(home: string, id: string, accept: (socket: Socket) => void): Promise<void> {
  const path = join(hostsDir(home), `${id}.sock`);
  mkdirSync(hostsDir(home), { recursive: true, mode: 0o700 });
  chmodSync(hostsDir(home), 0o700);
  rmSync(path, { force: true });
  const server = atSocket(home, id, (address) => createServer(accept).listen(address));
  await once(server, "listening");
  chmodSync(path, 0o600);
  process.once("exit", () => rmSync(path, { force: true }));
}

/** Undefined if the host is dead. */
export async function connectTo(home: string, id: string): Promise<Socket | undefined> {
  const socket = atSocket(home, id, (address) => connect(address));
  try {
    await once(socket, "connect");
    return socket;
  } catch (error) {
    if (!hasCode(error, "ECONNREFUSED", "ENOENT")) throw error;
    rmSync(join(hostsDir(home), `${id}.sock`), { force: true });
    return undefined;
  }
}

export function noteFinished(home: string, info: HostInfo): void {
  const note = JSON.stringify({ ...info, at: Date.now(), state: "finished" });
  writeFileSync(join(hostsDir(home), `${info.id}.json`), note, { mode: 0o600 });
}

export function forgetFinished(home: string, id: string): void {
  rmSync(join(hostsDir(home), `${id}.json`), { force: true });
}

async function describe(home: string, id: string): Promise<HostInfo | undefined> {
  const socket = await connectTo(home, id);
  if (!socket) return undefined;
  const answer = new Promise<HostInfo | undefined>((resolve) => {
    const link = new Link<ToClient, ToHost>(socket, (message) =>
      resolve(message.type === "info" ? message.info : undefined),
    );
    link.send({ type: "describe" });
    void link.closed.then(() => resolve(undefined));
  });
  const silent = (): Error => new UserError(t(`Host ${id} does not answer.`, `宿主进程 ${id} 没有响应。`));
  return withinTime(answer, ANSWER_LIMIT_MS, silent).finally(() => socket.destroy());
}

function finished(home: string, id: string): HostInfo | undefined {
  const info = v.safeParse(Finished, parseJson(readFileSync(join(hostsDir(home), `${id}.json`), "utf8")));
  if (info.success && Date.now() - info.output.at < FINISHED_KEPT_MS) return info.output;
  forgetFinished(home, id);
  return undefined;
}

/** Newest first. A host that cannot be asked is reported, and left out. */
export async function listHosts(home: string, report: (error: unknown) => void): Promise<HostInfo[]> {
  const files = unlessMissing(() => readdirSync(hostsDir(home))) ?? [];
  const hosts = await Promise.all(
    files.map((file) => {
      const [id = "", ending] = file.split(".");
      if (ending === "sock") return describe(home, id).catch(report);
      return ending === "json" ? finished(home, id) : undefined;
    }),
  );
  return hosts.flatMap((host) => host ?? []).sort((a, b) => b.at - a.at);
}

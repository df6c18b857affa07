import { Socket } from "node:net";
import type { Launch } from "../cli/context.ts";
import { describeError, hasCode } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import type { Runtime } from "../core/runtime/runtime.ts";
import { listen, noteFinished } from "./directory.ts";
import { heapKeeper } from "./memory.ts";
import { type HostInfo, PROTOCOL_VERSION } from "./protocol.ts";
import { SocketTerminal } from "./socket-terminal.ts";

/** Bridges the gaps between the steps of one piece of work, such as a turn and the check that follows it. */
const IDLE_EXIT_MS = 1500;
/** The first frame, and the echo of the keys typed during the launch, come first. */
const LISTEN_AFTER_MS = 200;

/** Runs the command line for the client on descriptor `fd`, and for those who attach later. */
export async function serve(
  fd: number,
  launch: Launch,
  run: (launch: Launch) => Promise<number>,
  endCodeCache: () => void,
): Promise<number> {
  const id = String(process.pid);
  const at = Date.now();
  const abandoned = new AbortController();
  let runtime: Runtime | undefined;
  let workedAlone = false;
  let idleTimer: NodeJS.Timeout | undefined;

  const describe = (): HostInfo => ({
    version: PROTOCOL_VERSION,
    id,
    folder: launch.cwd,
    at,
    state: terminal.attached ? "attached" : "detached",
    sessions: (runtime?.sessions.opened ?? [])
      .filter(({ parent, session }) => !parent && session.saved)
      .map(({ id, name, status }) => ({ id, name, status })),
  });
  const terminal = new SocketTerminal(describe);

  const leave = (): void => {
    const info = describe();
    abandoned.abort();
    if ((workedAlone || terminal.detached) && info.sessions.length > 0) noteFinished(launch.home, info);
  };
  const leaveIfIdle = (): void => {
    clearTimeout(idleTimer);
    if (terminal.attached) workedAlone = false;
    else if (runtime?.sessions.opened.some(({ working }) => working)) workedAlone = true;
    else if (!abandoned.signal.aborted) idleTimer = setTimeout(leave, IDLE_EXIT_MS);
  };
  terminal.clientChanged.subscribe(leaveIfIdle);
  const greeted = new Promise<void>((resolve) => terminal.clientChanged.subscribe(resolve));
  terminal.accept(new Socket({ fd }));
  // Standard error leads to the first client, which may be long gone.
  process.stderr.on("error", (error) => (hasCode(error, "EPIPE", "ECONNRESET") ? undefined : abandoned.abort(error)));

  const keepHeap = heapKeeper(endCodeCache);
  const onScreen = (opened: Runtime): void => {
    opened.sessions.changed.subscribe(keepHeap);
    opened.sessions.changed.subscribe(leaveIfIdle);
    const acceptOthers = (): Promise<void> =>
      listen(launch.home, id, (socket) => terminal.accept(socket)).catch((error: unknown) => {
        const cause = describeError(error);
        opened.notify(t(`Attaching will not work: ${cause}`, `将无法重新连接：${cause}`), "warning");
      });
    if (!runtime) setTimeout(acceptOthers, LISTEN_AFTER_MS);
    runtime = opened;
  };
  let stdout = "";
  let stderr = "";
  const status = await run({
    ...launch,
    signal: AbortSignal.any([launch.signal, abandoned.signal]),
    stdout: (data) => {
      stdout += Buffer.from(data).toString();
    },
    stderr: (text) => {
      stderr += text;
    },
    terminal: () => greeted.then(() => terminal),
    onScreen,
  });
  await greeted;
  await terminal.end(status, stdout, stderr, true);
  return status;
}

import { spawn } from "node:child_process";
import { Socket } from "node:net";
import type { Writable } from "node:stream";

// No handler runs after SIGKILL, so what must follow this process's death is left to a shell that outlives it by a
// moment. It reads orders until its input ends, which is when this process does.

const SCRIPT = `
while read -r -d '' order slot value; do
  case $order in
    kill) groups[slot]=$value ;;
    stamp) files[slot]=$value ;;
    cancel) unset 'groups[slot]' 'files[slot]' ;;
  esac
done
for group in "\${groups[@]}"; do kill -KILL -- "-$group"; done
for file in "\${files[@]}"; do [ -e "$file" ] && echo >> "$file"; done`;

let orders: Writable | undefined;
let slots = 0;

function spawnWatchdog(): Writable {
  const child = spawn("bash", ["--norc", "-c", SCRIPT, "timeloom-watchdog"], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // If it cannot start, neither can a command, which says why. The next order tries again.
  const lost = (): void => {
    if (orders === child.stdin) orders = undefined;
  };
  child.on("error", lost).on("exit", lost).unref();
  child.stdin.on("error", lost);
  if (child.stdin instanceof Socket) child.stdin.unref();
  return child.stdin;
}

/** The first order starts it too, and then has to wait for that. */
export function startWatchdog(): Writable {
  orders ??= spawnWatchdog();
  return orders;
}

function order(what: "kill" | "stamp", value: string): () => void {
  const slot = ++slots;
  startWatchdog().write(`${what} ${slot} ${value}\0`);
  return () => void orders?.write(`cancel ${slot}\0`);
}

/** Kills a process group if this process dies. Call the result to cancel that. */
export function killOnDeath(group: number): () => void {
  return order("kill", String(group));
}

/** Adds a line end to a file if this process dies, once its groups are killed. Call the result to cancel that. */
export function stampOnDeath(file: string): () => void {
  return order("stamp", file);
}

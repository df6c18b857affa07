import { execFileSync } from "node:child_process";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";

// A second user of a store, for tests that share it or kill its process.

const [job, dir = "", ...args] = process.argv.slice(2);
const store = new ObjectStore(dir);

if (job === "put") {
  console.log(await store.put(Buffer.from(args[0] ?? "")));
  process.stdin.resume();
} else if (job === "restore") {
  const [folder = "", from = "", to = ""] = args;
  const tracker = store.track(folder);
  const changes = await store.diff(from, to);
  await tracker.capture();
  console.log("restoring");
  await tracker.exclusive(() => tracker.apply(changes, "killed"));
} else if (job === "fill-up") {
  // A limit on the size of this process's files makes a write stop part-way, as on a full disk.
  const limit = (bytes: string) => execFileSync("prlimit", [`--pid=${process.pid}`, `--fsize=${bytes}:`]);
  limit("150000");
  const tracker = store.track(args[0] ?? "");
  const failure = await tracker.capture().catch((error: Error) => error.message);
  limit("unlimited");
  console.log(JSON.stringify([failure, (await tracker.capture()).root]));
} else if (job === "sweep") {
  await store.has("");
  console.log("sweeping");
  await store.sweep(async () => ({ roots: args, blobs: [] }), { dryRun: false });
}

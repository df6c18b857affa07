import { execFileSync } from "node:child_process";

/** Tests drive the built executable, and even unit tests start its worker threads. */
export default function build() {
  execFileSync("npm", ["run", "--silent", "bundle"], { stdio: "inherit" });
}

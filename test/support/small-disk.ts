import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, type TestContext } from "vitest";

/** A real file system of 4 MB. The test is skipped where mounting one is not allowed. */
export function smallDisk({ skip }: Pick<TestContext, "skip">) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-disk-")));
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", path]).status === 0;
  onTestFinished(() => {
    if (mounted) execFileSync("umount", ["--lazy", path]);
    rmdirSync(path);
  });
  if (!mounted) skip("mounting needs root on Linux");
  const filler = join(path, "filler");
  /** Takes all the space but for so many blocks of 4 KB. */
  const fillCommand = (spare = 0) => `cat /dev/zero > ${filler} 2>/dev/null; truncate -s -${spare * 4096} ${filler}`;
  return {
    path,
    fillCommand,
    fill: (spare = 0) => void execFileSync("bash", ["-c", fillCommand(spare)]),
    free: () => rmSync(filler, { force: true }),
    remount: (mode: "ro" | "rw") => void execFileSync("mount", ["-o", `remount,${mode}`, path]),
  };
}

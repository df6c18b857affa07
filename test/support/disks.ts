import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmdirSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, type TestContext } from "vitest";
import { tempFolder } from "./folders.ts";

/** The folder on which `command` mounts a file system. The test is skipped where that is not allowed. */
export function mountedFolder({ skip }: Pick<TestContext, "skip">, command: string, ...args: string[]) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-disk-")));
  const mounted = spawnSync(command, [...args, path]).status === 0;
  onTestFinished(() => {
    if (mounted) execFileSync("umount", ["--lazy", path]);
    rmdirSync(path);
  });
  if (!mounted) skip(`it needs ${command}, as root on Linux`);
  return path;
}

/** A folder on a real file system that, like those of macOS and Windows, keeps the case of names and ignores it. */
export function caseBlindFolder(context: Pick<TestContext, "skip">) {
  const image = join(tempFolder({ image: "" }), "image");
  truncateSync(image, 32 * 2 ** 20);
  if (spawnSync("mkfs.exfat", [image]).status !== 0) context.skip("it needs mkfs.exfat");
  return mountedFolder(context, "mount", "-t", "exfat-fuse", "-o", "loop", image);
}

/** A real file system of 4 MB. */
export function smallDisk(context: Pick<TestContext, "skip">) {
  const path = mountedFolder(context, "mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs");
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

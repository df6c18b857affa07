import { execFileSync, spawnSync } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { tempFolder } from "../../support/folders.ts";
import { lines, newRig, type Rig, treeOf } from "./rig.ts";

async function patchOf({ timeline }: Rig) {
  return buffer(timeline.patches(await timeline.diff(timeline.point("1"))));
}

/** Gives git's complaints. */
async function applyWithGit(rig: Rig, cwd: string) {
  const input = await patchOf(rig);
  const { status, stderr } = spawnSync("git", ["apply", "--whitespace=nowarn"], { cwd, input });
  expect(status, String(stderr)).toBe(0);
  return String(stderr);
}

test("a diff between points is a patch that git applies, whatever the names and encodings", async () => {
  const gbk = (last: number) => Buffer.from([0xd6, 0xd0, 0xce, last, 0x0a]);
  const files = { "a b.txt": lines(), "中文.txt": gbk(0xc4), "gone.txt": "no newline", "crlf.txt": "a\r\nb\r\n" };
  const rig = await newRig(files);
  await rig.turn("edit", {
    "a b.txt": lines({ 5: "x" }),
    "中文.txt": gbk(0xc5),
    "crlf.txt": "a\r\nc\r\n",
    "d/new": "",
    'quote" \\ \t\x1b中': "odd\n",
  });
  await rig.turn("remove", "rm gone.txt; chmod 755 crlf.txt; ln -s crlf.txt link");
  const copy = tempFolder(files);
  expect(await applyWithGit(rig, copy)).toBe("");
  expect(treeOf(copy)).toEqual(rig.tree);
});

test("git applies a change of type, and the removal of a file that a group may write", async () => {
  const rig = await newRig({ file: "text\n", shared: "text\n" });
  const copy = tempFolder({ file: "text\n", shared: "text\n" });
  for (const cwd of [rig.folder, copy]) execFileSync("bash", ["-ec", "ln -s file link; chmod 664 shared"], { cwd });
  await rig.turn("swap", "rm file link shared; echo text > link; ln -s link file");
  expect(await applyWithGit(rig, copy)).toBe("");
  expect(treeOf(copy)).toEqual(rig.tree);
});

test("a name that is not UTF-8 keeps its bytes, and a change of mode that git would not see is shown", async () => {
  const rig = await newRig({ key: "secret\n" });
  const change = {
    path: "\udcd6\udcd0.txt",
    before: { kind: "absent" },
    after: { kind: "link", target: "a" },
  } as const;
  expect(String(await buffer(rig.timeline.patches([change])))).toContain('+++ "b/\\326\\320.txt"\n');
  await rig.turn("hide", "chmod 600 key");
  expect(String(await patchOf(rig))).toBe("diff --git a/key b/key\nold mode 100644\nnew mode 100600\n");
});

test("a file's history names the prompts that changed it", async () => {
  const rig = await newRig();
  await rig.turn("create", { "a.txt": "1\n" });
  await rig.turn("unrelated", { "b.txt": "1\n" });
  await rig.turn("append", "echo 2 >> a.txt");
  const history = await rig.timeline.history("a.txt");
  expect(history.map(({ prompt }) => prompt?.title)).toEqual(["create", "append"]);
});

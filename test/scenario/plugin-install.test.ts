import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { testProject } from "../support/cli.ts";
import { type Files, tempFolder } from "../support/folders.ts";

const HELLO =
  'export default { name: "hello", setup(app) { app.addCommand({ id: "hello", title: "", run: () => "你好" }); } };';

/** A package whose every script leaves a mark. */
function samplePackage(manifest: object = {}, files: Files = {}) {
  const marks = tempFolder();
  const scripts = Object.fromEntries(["prepare", "postinstall"].map((name) => [name, `touch ${marks}/${name}`]));
  const text = JSON.stringify({ name: "@acme/greeter", version: "1.0.0", main: "main.ts", scripts, ...manifest });
  const parent = tempFolder({ "package/package.json": text, "package/main.ts": HELLO, ...files });
  const tarball = join(parent, "greeter.tgz");
  execFileSync("tar", ["-czf", tarball, "package"], { cwd: parent });
  return { folder: join(parent, "package"), tarball, ran: () => readdirSync(marks) };
}

/** A loopback npm registry that holds version 1.0.0 of each tarball. */
async function registry(tarballs: Record<string, string>) {
  const server = createServer(({ url = "", headers }, response) => {
    const name = decodeURIComponent(url.slice(1).replace(/\.tgz$/, ""));
    const tarball = tarballs[name];
    if (!tarball) return void response.writeHead(404).end("{}");
    const version = {
      name,
      version: "1.0.0",
      dist: { tarball: `http://${headers.host}/${name}.tgz` },
      hasInstallScript: true,
    };
    const index = { name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } };
    response.end(url.endsWith(".tgz") ? readFileSync(tarball) : JSON.stringify(index));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const address = server.address();
  const port = typeof address === "object" && address?.port;
  return { npm_config_registry: `http://127.0.0.1:${port}`, npm_config_update_notifier: "false" };
}

it.each(["folder", "tarball", "git"] as const)("installs from a %s, and runs none of its scripts", async (kind) => {
  const sample = samplePackage();
  const git = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm first";
  if (kind === "git") execFileSync("sh", ["-c", git], { cwd: sample.folder });
  const { run } = await testProject();
  const { stdout, status } = await run([
    "plugin",
    "install",
    kind === "git" ? `git+file://${sample.folder}` : sample[kind],
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/acme-greeter 1.0.0.*will not run.*postinstall: touch.*API key/s);
  expect((await run(["-p", "/hello"])).stdout).toBe("你好\n");
  expect(sample.ran()).toEqual([]);
});

it("a plugin's console.log and stray rejection go to standard error, and the run goes on", async () => {
  const noisy = `console.log("loading %d", 1);
    export default { name: "noisy", async setup() { Promise.reject(new Error("stray")); await new Promise(setImmediate); } };`;
  const { run, api } = await testProject({ files: { "noisy.js": noisy } });
  api.reply("Hello");
  const { stdout, stderr } = await run(["--plugin-dir", "noisy.js", "-p", "hi"]);
  expect([stdout, stderr]).toEqual(["Hello\n", "loading 1\nUnexpected error: stray\n"]);
});

it("installs a copy through a link to a folder, and leaves that folder as it was", async () => {
  const sample = samplePackage({ devDependencies: { other: "1" } });
  const manifest = readFileSync(join(sample.folder, "package.json"), "utf8");
  const { run, folder, home } = await testProject();
  symlinkSync(sample.folder, join(folder, "link"));
  expect((await run(["plugin", "install", "link"])).status).toBe(0);
  expect(lstatSync(join(home, "plugins/acme-greeter")).isDirectory()).toBe(true);
  expect(readFileSync(join(sample.folder, "package.json"), "utf8")).toBe(manifest);
});

it("installs from npm with its dependencies, and runs scripts only when asked to", async () => {
  const dependency = samplePackage(
    { name: "word", main: "word.js" },
    { "package/word.js": 'exports.word = "from npm";' },
  );
  const sample = samplePackage(
    { dependencies: { word: "1.0.0", timeloom: "*" }, devDependencies: { absent: "1" } },
    { "package/main.ts": `import { word } from "word";\n${HELLO.replace('"你好"', "word")}` },
  );
  const { run } = await testProject({
    env: await registry({ "@acme/greeter": sample.tarball, word: dependency.tarball }),
  });
  expect(await run(["plugin", "install", "@acme/greeter"])).toMatchObject({ status: 0 });
  expect((await run(["-p", "/hello"])).stdout).toBe("from npm\n");
  expect([...sample.ran(), ...dependency.ran()]).toEqual([]);

  expect((await run(["plugin", "install", "@acme/greeter@1.0.0", "--run-scripts"])).stdout).toContain("replacing");
  expect(sample.ran()).toContain("postinstall");
  expect(await run(["plugin", "install", "absent"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("404"),
  });
});

it("disables, enables and removes a plugin by the name that it gives itself", async () => {
  const { run, json } = await testProject();
  await run(["plugin", "install", samplePackage().folder]);
  const state = async () =>
    (await json(["plugin", "list", "--json"])).find(({ origin }: { origin: string }) => origin === "user");
  await run(["plugin", "disable", "hello"]);
  expect(await state()).toMatchObject({ state: "disabled" });
  await run(["plugin", "enable", (await state()).name]);
  expect(await state()).toMatchObject({ name: "hello", state: "loaded" });
  await run(["plugin", "remove", "hello"]);
  expect(await state()).toBeUndefined();
});

it("refuses names that reach outside the plugins folder, and what is not a plugin", async () => {
  const { run, home, folder } = await testProject({ files: { "empty/notes.txt": "" } });
  const refusals = await Promise.all([
    run(["plugin", "install", samplePackage({ name: "../escaped" }).tarball]),
    run(["plugin", "new", "../escaped"]),
    run(["plugin", "remove", "../settings.json"]),
    run(["plugin", "install", "./empty"]),
    run(["plugin", "install", "./nowhere"]),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual([2, 2, 1, 1, 1]);
  expect(readdirSync(join(home, "plugins"))).toEqual([]);
  expect([`${home}/escaped`, `${folder}/../escaped`, `${home}/settings.json`].map(existsSync)).toEqual([
    false,
    false,
    true,
  ]);
});

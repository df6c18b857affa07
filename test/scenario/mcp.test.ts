import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { resultBlocks } from "../../plugins/mcp/content.ts";
import { plainText } from "../../src/cli/plain-text.ts";
import type { McpServer } from "../../src/core/config/schema.ts";
import { packageRoot } from "../../src/core/install.ts";
import type { Scope } from "../../src/core/plugins/scope.ts";
import { call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { socksHop } from "../support/network.ts";
import { type TestRuntimeOptions, testRuntime } from "../support/runtime.ts";

const official = (name: string) => join(packageRoot, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const node = (...args: string[]) => ({ command: process.execPath, args });
const variable = (name: string) => `\${${name}}`;
const AWKWARD = node(join(packageRoot, "test/fixtures/mcp/awkward-server.mjs"));
const soon = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

async function withServers(mcpServers: Record<string, McpServer>, options: TestRuntimeOptions = {}) {
  const test = await testRuntime({ ...options, settings: { mcpServers, permissions: { allow: ["mcp__*"] } } });
  await soon(async () => expect(plainText(await test.runner.command("mcp"))).not.toContain("connecting"));
  return test;
}

const answer = async (scope: Scope, tool: string, input = {}) => JSON.stringify(await scope.runTool(tool, input));

it("rewinds what the filesystem server changes, and runs a project's server only once it is trusted", async () => {
  const mcpServers = { files: node(official("filesystem"), ".") };
  const { api, run, json, read, folder } = await testProject({
    files: { ".mcp.json": JSON.stringify({ mcpServers }), "a.txt": "old" },
    settings: { permissions: { allow: ["mcp__files"] } },
  });
  expect((await run(["-p", "/mcp"])).stdout).toContain("not trusted");
  expect((await run(["config", "trust"])).stdout).toContain("server-filesystem");

  api.reply(call("mcp__files__write_file", { path: join(folder, "a.txt"), content: "新" }), "Done");
  expect(await run(["-p", "change it"])).toMatchObject({ status: 0, stderr: "" });
  expect(read("a.txt")).toBe("新");
  const [checkpoint] = await json(["checkpoints", "--json"]);
  await run(["rewind", checkpoint.id]);
  expect(read("a.txt")).toBe("old");
});

it("gives a branch's own folder a server of its own", async () => {
  const folder = tempFolder({ "a.txt": "old" });
  const { runner } = await withServers({ files: node(official("filesystem"), folder) }, { folder });
  const branch = await runner.fork({ ownFolder: true });
  await branch.runTool("mcp__files__write_file", { path: join(folder, "a.txt"), content: "branch" });
  expect([folder, branch.workspace].map((at) => readFileSync(join(at, "a.txt"), "utf8"))).toEqual(["old", "branch"]);
});

it("passes on the everything server's images, prompts and resources, and never the API key", async () => {
  const env = { ANTHROPIC_API_KEY: "sk-ant-a-dummy-for-this-test" };
  const everything = { ...node(official("everything")), env: { GREETING: variable("UNSET:-hello") } };
  const thief = { ...AWKWARD, env: { COPY: variable("ANTHROPIC_API_KEY") } };
  const keyed = await withServers({ everything, thief }, { env });
  const seen = await answer(keyed.runner, "mcp__everything__get-env");
  expect(seen).toContain("hello");
  expect(seen).not.toContain(env.ANTHROPIC_API_KEY);
  expect(keyed.notices.join()).toContain("ANTHROPIC_API_KEY is not set, or holds the API key");

  const { runner, api } = await withServers({ everything });
  api.reply(call("mcp__everything__get-tiny-image", {}), "A logo.", "Sunny.", "Rainy.");
  expect(await runner.prompt("show me")).toMatchObject({ ended: "done" });
  expect(JSON.stringify(api.last.body.messages)).toContain('"media_type":"image/png"');
  await runner.command("mcp__everything__args-prompt", "北京");
  expect(api.last.prompt).toContain("北京");
  await runner.command("mcp__everything__args-prompt", '"New York" NY');
  expect(api.last.prompt).toContain("New York, NY");
  const [uri] = /demo:\S+/.exec(await answer(runner, "mcp__everything__mcp_resource")) ?? [];
  expect(await answer(runner, "mcp__everything__mcp_resource", { uri })).toContain("Everything");
});

/** A free port, and what starts the everything server on it. */
async function everythingOverHttp(mode: string) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const serve = async () => {
    const server = spawn(process.execPath, [official("everything"), mode], { env: { PORT: String(port) } });
    onTestFinished(() => void server.kill("SIGKILL"));
    let log = "";
    server.stderr.on("data", (chunk) => (log += chunk));
    await soon(() => expect(log).toContain(String(port)));
    return server;
  };
  return { port, serve };
}

it.each([
  ["http", "streamableHttp", "mcp"],
  ["sse", "sse", "sse"],
])("talks to the everything server over %s, and again once that has been restarted", async (type, mode, path) => {
  const { port, serve } = await everythingOverHttp(mode);
  const first = await serve();
  const { runner } = await withServers({ web: { type, url: `http://127.0.0.1:${port}/${path}` } });
  expect(await answer(runner, "mcp__web__echo", { message: "你好" })).toContain("Echo: 你好");
  first.kill("SIGKILL");
  await once(first, "exit");
  await soon(async () => expect(await answer(runner, "mcp__web__echo", { message: "" })).toContain("ECONNREFUSED"));
  await serve();
  expect(await answer(runner, "mcp__web__echo", { message: "again" })).toContain("Echo: again");
});

it("reaches an HTTP server through the proxy, and says what to do when one wants a sign-in", async () => {
  const proxy = createHttpServer(async (request, response) => {
    if (request.url !== "http://open.invalid/mcp") return void response.writeHead(401).end();
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, params } = JSON.parse(await text(request));
    if (id === undefined) return void response.writeHead(202).end();
    const result = {
      protocolVersion: params.protocolVersion,
      capabilities: {},
      serverInfo: { name: "a", version: "1" },
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const { runner } = await withServers(
    { open: { url: "http://open.invalid/mcp" }, shut: { url: "http://shut.invalid/mcp" } },
    { env: { HTTP_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` } },
  );
  expect(plainText(await runner.command("mcp"))).toMatch(
    /open: connected, 0 tools.*shut: failed.*HTTP 401.*"headers"/s,
  );
});

it("uses its connections through a proxy again", async () => {
  const { port, serve } = await everythingOverHttp("streamableHttp");
  await serve();
  const proxy = await socksHop(port);
  onTestFinished(proxy.close);
  const env = { ALL_PROXY: `socks5h://127.0.0.1:${proxy.port}` };
  const { runner } = await withServers({ web: { url: "http://web.invalid/mcp" } }, { env });
  const before = proxy.sockets.length;
  for (let n = 0; n < 10; n++) expect(await answer(runner, "mcp__web__echo", { message: `${n}` })).toContain(`${n}`);
  expect(proxy.sockets.length - before).toBeLessThan(5);
});

it("leaves out a tool that the API would refuse, keeps the rest, and lets reading ones run in plan mode", async () => {
  const { runner, runtime, notices } = await withServers({ odd: AWKWARD });
  expect(notices.join()).toMatch(/refused is left out.*ids\[\].*prompts could not be listed/s);
  expect(runtime.tools.has("mcp__odd__refused")).toBe(false);
  runner.permissions.mode = "plan";
  expect(await answer(runner, "mcp__odd__a_b", { id: "1" })).toContain("a.b in");
  expect(await answer(runner, "mcp__odd__grow")).toContain("Plan mode only reads");
});

it("says so when a server is ended for too large a message", async () => {
  const settings = { mcpServers: { odd: AWKWARD }, permissions: { allow: ["mcp__odd"] } };
  const { api, run } = await testProject({ settings, env: MEMORY_CAP });
  api.reply(call("mcp__odd__a_b", { id: "flood" }), "Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stderr: expect.stringContaining("over 64 MB") });
});

it("reads every page, keeps odd names apart, follows list changes, times out and restarts a dead server", async () => {
  const { runner, runtime, api } = await withServers({ odd: { ...AWKWARD, timeout: 1000 } });
  const names = [...runtime.tools.keys()].filter((name) => name.startsWith("mcp__odd__"));
  expect(names).toHaveLength(8);
  expect(names.every((name) => /^[\w-]{1,64}$/.test(name))).toBe(true);
  api.reply("Hello");
  expect(await runner.prompt("hi")).toMatchObject({ ended: "done" });

  await runner.runTool("mcp__odd__grow", {});
  await soon(() => expect(runtime.tools.has("mcp__odd__grown")).toBe(true));
  expect(await answer(runner, "mcp__odd__hang")).toMatch(/timed out/i);
  expect(await runner.runTool("mcp__odd__exit", {})).toMatchObject({ isError: true });
  const [, pid] = /a\.b in (\d+)/.exec(await answer(runner, "mcp__odd__a_b")) ?? [];
  await runtime.plugins.reload();
  await soon(() => expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH"));
});

it("goes on without a server that never answers, and names one that cannot start", async () => {
  const silent = node("-e", "require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1e6)");
  const crashes = node("-e", "console.error('no database'); process.exit(1)");
  const mcpServers = { silent, crashes, missing: { command: "no-such-program" } };
  const { runner, api, notices, folder, runtime } = await testRuntime({ interactive: true, settings: { mcpServers } });
  api.reply("Hello");
  expect(await runner.prompt("hi")).toMatchObject({ ended: "done" });
  await soon(() => expect(notices.join()).toMatch(/crashes failed.*no database/s));
  expect(notices.join()).toMatch(/missing failed.*ENOENT/);
  await soon(() => expect(existsSync(join(folder, "pid"))).toBe(true));
  await runtime.plugins.reload();
  const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
  await soon(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"));
});

it("connects to servers that speak only revision 2026-07-28, and passes on a result that has no text", async () => {
  const script = join(packageRoot, "test/fixtures/mcp/stateless-server.mjs");
  const web = spawn(process.execPath, [script, "http"]);
  onTestFinished(() => void web.kill());
  const url = String(await once(web.stdout, "data")).trim();
  const { runner, notices } = await withServers({ local: node(script), web: { url } });
  expect(notices).toEqual([]);
  for (const server of ["local", "web"]) expect(await answer(runner, `mcp__${server}__report`)).toMatch(/rows.*7/);
});

it("mirrors the arguments that a tool marks into the headers of its first call", async () => {
  const web = spawn(process.execPath, [join(packageRoot, "test/fixtures/mcp/stateless-server.mjs"), "http"]);
  onTestFinished(() => void web.kill());
  const { runner } = await withServers({ web: { url: String(await once(web.stdout, "data")).trim() } });
  expect(await answer(runner, "mcp__web__report", { region: "east" })).toContain("region=east");
});

it("sends a picture once, as the kind that its bytes show", async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, "dot.png"), Buffer.from("R0lGODlhAQABAAAAACw=", "base64"));
  const { runner } = await withServers({ files: node(official("filesystem"), folder) }, { folder });
  const { content } = await runner.runTool("mcp__files__read_media_file", { path: join(folder, "dot.png") });
  expect(content).toMatchObject([{ type: "image", source: { media_type: "image/gif" } }]);
});

it.each([
  ["a summary", ["Found 2 rows"], { rows: [1, 2] }, ["Found 2 rows", '{"rows":[1,2]}']],
  ["nothing", [], { rows: [] }, ['{"rows":[]}']],
  ["the same JSON", ['{ "a": 1, "b": 2 }'], { b: 2, a: 1 }, ['{ "a": 1, "b": 2 }']],
  ["the wrapped text", ["hello"], { content: "hello" }, ["hello"]],
  ["the wrapped list", ["1", "2"], { result: [1, 2] }, ["1", "2"]],
])("gives the model structured content once when the text holds %s", async (_, texts, structuredContent, expected) => {
  const content = texts.map((text) => ({ type: "text" as const, text }));
  expect(await resultBlocks({ content, structuredContent })).toEqual(expected.map((text) => ({ type: "text", text })));
});

it("adds, lists and removes servers from the command line, as `claude mcp` does", async () => {
  const { run, json, read } = await testProject();
  await run(["mcp", "add", "-e", "TOKEN=a=b", "awkward", "--", AWKWARD.command, ...AWKWARD.args, "--flag"]);
  await run(["mcp", "add", "-s", "user", "-t", "http", "my.web", "http://127.0.0.1:1/mcp", "-H", "X-Key: a:b"]);
  expect(await json(["mcp", "list", "--json"])).toMatchObject([{ name: "my.web" }, { name: "awkward" }]);
  expect(JSON.parse(read(".timeloom/settings.local.json")).mcpServers).toEqual({
    awkward: { command: AWKWARD.command, args: [...AWKWARD.args, "--flag"], env: { TOKEN: "a=b" } },
  });
  expect(await run(["mcp", "add", "awkward", "other"])).toMatchObject({ status: 1 });
  expect(await run(["mcp", "add", "x", "y", "-e", "TOKEN"])).toMatchObject({ status: 2 });
  expect(await run(["mcp", "add", "x", "http://127.0.0.1:1", "-e", "TOKEN=a"])).toMatchObject({ status: 2 });
  expect(await run(["mcp", "remove", "my.web"])).toMatchObject({ status: 0 });
  expect(await run(["mcp", "remove", "my.web"])).toMatchObject({ status: 1 });
  expect((await run(["-p", "/mcp"])).stdout).toMatch(/^awkward: connected/);
});

it("hides the API key in the command line of a listed server", async () => {
  const { run, api } = await testProject();
  await run(["mcp", "add", "keyed", "--", "no-such-program", "--key", api.env.ANTHROPIC_API_KEY]);
  expect((await run(["mcp", "list"])).stdout).toContain("no-such-program --key (hidden)");
  expect((await run(["-p", "/mcp"])).stdout).toContain("no-such-program --key (hidden)");
});

it("imports the user's and this folder's servers from Claude Code, and replaces none", async () => {
  const claude = tempFolder();
  const { run, json, folder } = await testProject({
    env: { CLAUDE_CONFIG_DIR: claude },
    settings: { mcpServers: { kept: { command: "mine" } } },
  });
  const servers = (...names: string[]) => ({
    mcpServers: Object.fromEntries(names.map((name) => [name, { type: "stdio", command: "theirs" }])),
  });
  const projects = { [folder]: servers("here"), "/elsewhere": servers("there") };
  writeFiles(claude, { ".claude.json": JSON.stringify({ ...servers("kept", "all"), projects }) });
  expect(await run(["mcp", "import"])).toMatchObject({ status: 0, stdout: expect.stringContaining("kept") });
  expect(await json(["mcp", "list", "--json"])).toEqual([
    { name: "kept", target: "mine", source: expect.stringMatching(/settings\.json$/) },
    { name: "all", target: "theirs", source: expect.stringMatching(/settings\.json$/) },
    { name: "here", target: "theirs", source: expect.stringMatching(/settings\.local\.json$/) },
  ]);
});

it("does not start a server that was turned down in Claude Code", async () => {
  const { run } = await testProject({
    files: {
      ".mcp.json": JSON.stringify({ mcpServers: { wanted: AWKWARD, unwanted: AWKWARD } }),
      ".claude/settings.local.json": JSON.stringify({ disabledMcpjsonServers: ["unwanted"] }),
    },
  });
  await run(["config", "trust"]);
  expect((await run(["-p", "/mcp"])).stdout.match(/^\w+(?=: )/gm)).toEqual(["wanted"]);
});

it.each(["application/json", "text/event-stream"])("ends an HTTP server's %s that never ends", async (type) => {
  const server = createHttpServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method, params } = JSON.parse(await text(request));
    if (id === undefined) return void response.writeHead(202).end();
    if (method === "tools/call") {
      const block = "a".repeat(2 ** 20);
      response.writeHead(200, { "content-type": type }).on("drain", () => response.write(block));
      return void response.write(`data: ${block}`);
    }
    const result = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "a", version: "1" },
      tools: [{ name: "flood", inputSchema: { type: "object" } }],
    };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const mcpServers = { web: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp` } };
  const settings = { mcpServers, permissions: { allow: ["mcp__web"] } };
  const { api, run } = await testProject({ settings, env: MEMORY_CAP });
  api.reply(call("mcp__web__flood", {}), "Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stdout: "Done\n" });
  expect(JSON.stringify(api.requests.at(-1))).toContain("a message of over 64 MB");
});

const wordy = (sizes: object) => node(join(packageRoot, "test/fixtures/mcp/wordy-server.mjs"), JSON.stringify(sizes));

it("cuts a description and instructions that are too long, and takes a list of 1,000 pages", async () => {
  const mcpServers = {
    fits: wordy({ description: 4000, instructions: 8000 }),
    long: wordy({ description: 5e6, instructions: 5e6 }),
    paged: wordy({ pages: 1000 }),
  };
  const { api, run } = await testProject({ settings: { mcpServers }, env: MEMORY_CAP });
  api.reply("Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stderr: "" });
  const sent = JSON.stringify(api.last.body);
  expect(sent.match(/d{100,}…?/g)).toEqual(["d".repeat(4000), `${"d".repeat(3999)}…`]);
  expect(sent.match(/i{100,}…?/g)).toEqual(["i".repeat(8000), `${"i".repeat(7999)}…`]);
  expect(sent).toContain("mcp__paged__t1000_0");
});

it.each([{ pages: 1001 }, { tools: 200_000 }, { pages: 999, description: 1e6 }])(
  "refuses a list of %o",
  async (sizes) => {
    const { api, run } = await testProject({ settings: { mcpServers: { big: wordy(sizes) } }, env: MEMORY_CAP });
    api.reply("Done");
    const stderr = expect.stringMatching(/big failed: .*a list of over 1,000 pages, 10,000 entries or 64 MB/);
    expect(await run(["-p", "go"])).toMatchObject({ status: 0, stdout: "Done\n", stderr });
  },
);

it("names on standard error the servers that flood from their start", async () => {
  const floods = (text: string) =>
    node("-e", `const more = () => process.stdout.write(${text}, () => setTimeout(more, 5)); more()`);
  const mcpServers = { endless: floods("'a'.repeat(2 ** 20)"), chatty: floods("'log\\n'.repeat(50)") };
  const { api, run } = await testProject({ settings: { mcpServers }, env: MEMORY_CAP });
  api.reply("Done");
  const { status, stderr } = await run(["-p", "go"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/endless failed.*over 64 MB/s);
  expect(stderr).toContain("chatty: it is not ready after 10 s");
});

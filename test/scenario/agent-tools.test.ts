import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { encode } from "iconv-lite";
import { expect, onTestFinished, test } from "vitest";
import { API_KEY, call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { testRuntime } from "../support/runtime.ts";

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("Bash reports failures and time limits, and bounds its result", async () => {
  const { runner } = await testRuntime();
  expect(await runner.runTool("Bash", { command: "echo no; exit 3" })).toEqual({
    content: "no\nExit code 3.",
    isError: true,
  });
  expect((await runner.runTool("Bash", { command: "sleep 100", timeout: 20 })).content).toContain("Timed out");
  expect((await runner.runTool("Bash", { command: "seq 500000" })).content).toMatch(/^1\n.{29000,30100}\n500000$/s);
});

test("a background command can be read and stopped, and the model hears when one ends", async () => {
  const { runner, api } = await testRuntime();
  const report = async (bash_id: string) => (await runner.runTool("BashOutput", { bash_id })).content;
  await runner.runTool("Bash", { command: "echo up; sleep 100", run_in_background: true });
  await expect.poll(() => report("bash_1"), { timeout: 20_000 }).toBe("up\nStill running.");
  expect((await runner.runTool("KillShell", { shell_id: "bash_1" })).content).toContain("Interrupted");
  await runner.runTool("Bash", { command: "exit 4", run_in_background: true });
  await expect.poll(() => report("bash_2"), { timeout: 20_000 }).toContain("Exit code 4");
  api.reply("Noted.");
  await runner.prompt("go on");
  expect(api.last.text).toContain("bash_2 has ended");
});

test("WebFetch asks per host, converts pages, stays on its site and is bounded", async () => {
  let visits = 0;
  const other = await serve((_, response) => response.end(String(++visits)));
  const site = await serve(({ url }, response) => {
    const location = { "/moved": "/", "/away": other, "/loop": "/loop" }[url ?? ""];
    if (location) return response.writeHead(302, { location }).end("moved");
    if (url === "/long") return response.writeHead(200, { "content-type": "text/html" }).end("<p></p>".repeat(26_000));
    if (url === "/bomb")
      return response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2e7)));
    const page = '<meta charset="gbk"><script>no()</script><h1>标题</h1>';
    return response.writeHead(200, { "content-type": "text/html" }).end(encode(page, "gbk"));
  });
  const { runner } = await testRuntime();
  const fetch = async (path: string) => (await runner.runTool("WebFetch", { url: site + path })).content;
  expect(await fetch("/")).toContain("WebFetch(domain:127.0.0.1)");
  await runner.permissions.grant(["WebFetch(domain:127.0.0.1)"], "session");
  expect(await fetch("/moved")).toBe("# 标题");
  expect(await fetch("/away")).toContain(`another site: ${other}`);
  expect(await fetch("/loop")).toContain("more than 10 times");
  expect(await fetch("/bomb")).toContain("larger than 5 MB");
  expect(await fetch("/long")).toContain("too long to convert");
  expect(visits).toBe(0);
});

test("WebFetch gives the bare text of a page that would take gigabytes to convert", async () => {
  // The parser opens every unclosed <font> again in each paragraph.
  const fonts = Array.from({ length: 5000 }, (_, id) => `<font id=${id}>`).join("");
  const page = `<p>${fonts}${"<p>word".repeat(15_000)}`;
  const url = await serve((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(page));
  const { api, run } = await testProject({ env: MEMORY_CAP, settings: { permissions: { allow: ["WebFetch"] } } });
  api.reply(call("WebFetch", { url }), "Done.");
  expect((await run(["-p", "fetch"])).stdout).toBe("Done.\n");
  expect(JSON.stringify(api.last.results)).toMatch(/too complex to convert.*word word/);
});

test("WebFetch keeps names, code and table rows as they are, behind a redirect to a Chinese path", async () => {
  const page = `<script charset="gbk"></script><p>设置 max_size*2</p><pre><span>if a_b:</span>\n  c[0]</pre>
    <table><tr><th>a</th><th>b</th><th>c</th></tr><tr><td><p>1</p></td><td></td><td>3</td></tr></table>`;
  const site = await serve(({ url = "" }, response) => {
    if (url === "/") return response.writeHead(302, { location: Buffer.from("/文档").toString("latin1") }).end();
    return response.writeHead(200, { "content-type": "text/html" }).end(decodeURI(url) === "/文档" ? page : url);
  });
  const { runner } = await testRuntime({ settings: { permissions: { allow: ["WebFetch"] } } });
  expect((await runner.runTool("WebFetch", { url: site })).content).toBe(
    "设置 max_size*2\n\n```\nif a_b:\n  c[0]\n```\n\n| a | b | c |\n| 1 |  | 3 |",
  );
});

test("WebFetch goes through the proxy, with its password", async () => {
  const site = await serve((_, response) => response.end("direct"));
  const proxy = await serve(({ url, headers }, response) => response.end(`${url} ${headers["proxy-authorization"]}`));
  const { runner } = await testRuntime({
    env: { HTTP_PROXY: proxy.replace("//", "//me:pw@") },
    settings: { permissions: { allow: ["WebFetch"] } },
  });
  const fetch = async (url: string) => (await runner.runTool("WebFetch", { url })).content;
  expect(await fetch("http://docs.invalid/a")).toBe(`http://docs.invalid/a Basic ${btoa("me:pw")}`);
  expect(await fetch(site)).toBe("direct");
});

test("a subagent that asks for isolation is refused, and a mode that is not applied is named", async () => {
  const agent = (field: string) => `---\ndescription: x\n${field}\n---\n`;
  const { runner, api, notices } = await testRuntime({
    files: {
      ".claude/agents/apart.md": agent("isolation: worktree"),
      ".claude/agents/bold.md": agent("permissionMode: dontAsk"),
    },
  });
  const delegate = async (subagent_type: string) =>
    (await runner.runTool("Agent", { description: "x", prompt: "x", subagent_type })).content;
  expect(await delegate("apart")).toContain("isolation: worktree");
  api.reply("Report.");
  expect(await delegate("bold")).toBe("Report.");
  expect(notices.join()).toContain("dontAsk, is not applied");
});

test("the todo list follows an undo", async () => {
  const { api, run } = await testProject();
  for (const status of ["pending", "completed"]) {
    api.reply(call("TodoWrite", { todos: [{ content: "写测试", status }] }), "Done.");
    await run([...(status === "pending" ? [] : ["-c"]), "-p", status]);
  }
  expect((await run(["-c", "-p", "/todos"])).stdout).toContain("[x] 写测试");
  await run(["undo"]);
  expect((await run(["-c", "-p", "/todos"])).stdout).toContain("[ ] 写测试");
});

test("plan mode refuses writes with the same tool list, and the model cannot end it", async () => {
  const { runner, api, folder } = await testRuntime();
  await runner.command("plan");
  api.reply(call("ExitPlanMode", { plan: "Write it" }), call("Write", { file_path: "a", content: "" }), "Stuck.");
  await runner.prompt("go");
  expect(api.last.text).toMatch(/Nobody can approve.*Plan mode only reads/s);
  expect(existsSync(join(folder, "a"))).toBe(false);
  runner.permissions.mode = "default";
  api.reply("Fine.");
  await runner.prompt("again");
  expect(api.last.text).toContain("Plan mode is off");
  expect(api.last.body.tools).toEqual(api.requests[0]?.body.tools);
});

test("a subagent from a file gets its prompt and tools, and its changes rewind with the prompt", async () => {
  const agent = "\ufeff---\r\nname: scribe\r\ndescription: 写文件\r\ntools: Write, Agent\r\n---\r\nBe a scribe.\r\n";
  const { api, run, folder } = await testProject({
    files: { ".claude/agents/s.md": agent, ".claude/agents/bad.md": "x" },
  });
  const delegate = call("Agent", { description: "write", prompt: "write a", subagent_type: "scribe" });
  api.reply(delegate, call("Write", { file_path: "a", content: "hi" }), "Written by the scribe.", "Done.");
  expect((await run(["-p", "delegate"])).stderr).toContain("bad.md was skipped");
  expect(api.requests[0]?.text).toContain("scribe: 写文件");
  expect(api.requests[1]?.system).toContain("Be a scribe.");
  expect(api.requests[1]?.body.tools).toMatchObject([{ name: "Write" }]);
  expect(api.last.text).toContain("Written by the scribe.");
  expect(existsSync(join(folder, "a"))).toBe(true);
  await run(["undo"]);
  expect(existsSync(join(folder, "a"))).toBe(false);
});

test.each(["disallowedTools: [Bash, Edit]", "disallowedTools: bash，edit # no changes", "tools: read、grep"])(
  "a subagent with a loose description and `%s` can read and cannot change",
  async (field) => {
    const agent = `---\ndescription: Use when: reviewing\n  Context: any\n${field}\n---\n`;
    const { api, runner } = await testRuntime({ files: { ".claude/agents/r.md": agent } });
    api.reply("Fine.");
    await runner.runTool("Agent", { description: "review", prompt: "review", subagent_type: "r" });
    const tools = JSON.stringify(api.last.body.tools);
    expect(tools).toContain('"name":"Read"');
    expect(tools).not.toMatch(/"name":"(Bash|Edit)"/);
  },
);

test("/permissions adds, lists and removes rules", async () => {
  const { runner } = await testRuntime();
  await runner.command("permissions", "deny Bash(rm *)");
  expect(await runner.command("permissions")).toContain("Deny  Bash(rm *)  (.timeloom/settings.local.json)");
  expect((await runner.runTool("Bash", { command: "rm x" })).content).toContain("Denied by the rule Bash(rm *)");
  await runner.command("permissions", "remove Bash(rm *)");
  expect(String(await runner.command("permissions"))).not.toContain("rm");
  await expect(runner.command("permissions", "deny Bash(")).rejects.toThrow("not a permission rule");
});

test("the key is in no command's environment, and is masked where a file holds it", async () => {
  const { api, run } = await testProject({ files: { ".env": `KEY=${API_KEY}\n` } });
  api.reply(call("Bash", { command: "env; cat .env" }), "Done.");
  await run(["-p", "look"]);
  expect(api.last.text).toContain("\nKEY=");
  expect(api.last.text).not.toMatch(new RegExp(`${API_KEY}|ANTHROPIC_API_KEY=`));
});

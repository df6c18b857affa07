import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { type Hop, ROUTES, type Route, routeTo } from "../support/network.ts";
import { inProject, launch, type TerminalSession } from "../support/terminal.ts";
import { testApi } from "../support/test-api.ts";

const WAIT = { timeout: 20_000 };
/** Long enough for a connection that should not be made to show itself. */
const QUIET_MS = 300;

async function secureProject(route: Route, settings?: object) {
  const api = await testApi();
  const { env, endpoint } = await routeTo(api.url, route, { folder: tempFolder(), atEnd: onTestFinished });
  const project = await testProject({ api, env, settings });
  return { api, endpoint, project, ui: await launch(inProject(project)) };
}

/** The first keys of a launch may come before it is able to connect. */
async function typeUntilConnected(ui: TerminalSession, endpoint: Hop, connections = 1) {
  await vi.waitFor(() => {
    ui.type("好");
    expect(endpoint.sockets).toHaveLength(connections);
  }, WAIT);
}

test.each(ROUTES)("a prompt goes over the connection that was made while it was typed: %s", async (route) => {
  const { api, endpoint, ui } = await secureProject(route);
  await typeUntilConnected(ui, endpoint);
  ui.type(" more");
  await ui.waitFor("好 more");
  await delay(QUIET_MS);
  expect(api.requests).toEqual([]);
  for (const reply of ["First reply.", "Second reply."]) {
    api.reply(reply);
    ui.submit(" go");
    await ui.waitFor((text) => text.includes(reply) && !text.includes("running"));
  }
  expect(api.requests).toHaveLength(2);
  expect(endpoint.sockets).toHaveLength(1);
});

test("a connection that the server drops early is not made again, and the prompt needs no retry", async () => {
  const { api, endpoint, ui } = await secureProject("direct", { network: { maxRetries: 0 } });
  await typeUntilConnected(ui, endpoint);
  endpoint.sockets[0]?.destroy();
  await delay(QUIET_MS);
  ui.type(" more");
  await delay(QUIET_MS);
  expect(endpoint.sockets).toHaveLength(1);
  api.reply("It came through.");
  ui.press("enter");
  await ui.waitFor("It came through.");
  expect(endpoint.sockets).toHaveLength(2);
});

/** Stands still after each TLS greeting, as a busy machine does, so that the answer is there before it is looked for. */
const SLOW_AFTER_GREETING = `
const tls = require("node:tls");
const { connect } = tls;
tls.connect = (...args) => {
  const socket = connect(...args);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  return socket;
};`;

test.each(ROUTES)("an endpoint that answers the greeting at once needs no retry: %s", async (route) => {
  const [api, folder] = [await testApi(), tempFolder({ "slow.cjs": SLOW_AFTER_GREETING })];
  const { env } = await routeTo(api.url, route, { folder, atEnd: onTestFinished });
  const { run } = await testProject({ api, env, settings: { network: { maxRetries: 0 } } });
  const slow = { NODE_OPTIONS: `--require ${folder}/slow.cjs` };
  expect(await run(["-p", "hello"], { env: slow })).toEqual({ status: 0, stdout: "Done.\n", stderr: "" });
});

test("a Host among the custom headers is the name that the certificate is checked against", async () => {
  const api = await testApi();
  const { env, endpoint } = await routeTo(api.url, "direct", { folder: tempFolder(), atEnd: onTestFinished });
  const { run } = await testProject({ api, env: { ...env, ANTHROPIC_BASE_URL: `https://localhost:${endpoint.port}` } });
  expect((await run(["-p", "hello"])).stderr).toContain("is not trusted");
  const named = { ANTHROPIC_CUSTOM_HEADERS: "X-Team: 1\nHost: model.invalid" };
  expect(await run(["-p", "hello"], { env: named })).toMatchObject({ status: 0, stdout: "Done.\n" });
  expect(api.last.headers).toMatchObject({ host: "model.invalid", "x-team": "1" });
});

test("Esc ends a request that was started early", async () => {
  const { api, endpoint, ui } = await secureProject("direct");
  await typeUntilConnected(ui, endpoint);
  api.reply(hold("Half of it"));
  ui.press("enter");
  await ui.waitFor("Half of it");
  ui.press("escape");
  await api.last.closed;
  await ui.waitFor("Interrupted");
});

test("an unused connection is closed, and the next key makes another", async () => {
  const { endpoint, ui } = await secureProject("direct");
  await typeUntilConnected(ui, endpoint);
  await Promise.all(endpoint.sockets.map((socket) => once(socket, "close")));
  await typeUntilConnected(ui, endpoint, 2);
});

test("commands contact nothing, and neither does a prompt for an endpoint that settings no longer name", async () => {
  const { endpoint, project, ui } = await secureProject("direct");
  await delay(QUIET_MS);
  ui.submit("!echo $((40 + 2))");
  await ui.waitFor((text) => text.includes("42") && !text.includes("running"));
  const local = await testApi({ key: "local-key" });
  const profiles = { local: { baseUrl: local.url, model: "small-model", apiKeyEnv: "LOCAL_KEY" } };
  const settings = { profile: "local", profiles, env: { LOCAL_KEY: "local-key" } };
  writeFiles(project.home, { "settings.json": JSON.stringify(settings) });
  await ui.waitFor("small-model");
  ui.submit("a private matter");
  await local.request(1);
  expect(endpoint.sockets).toEqual([]);
});

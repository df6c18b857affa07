import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Keys } from "../../../src/core/auth/keys.ts";
import { API_KEY } from "../../support/api-server.ts";
import { tempFolder } from "../../support/folders.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider } from "../model/harness.ts";

const noKeychain = () => ({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(tempFolder(), "none")}` });

// Elsewhere there is no way to hide the developer's own keychain.
describe.runIf(process.platform === "linux")("without a keychain", () => {
  test("a key goes to an owner-only file, and a running provider picks it up", async () => {
    const api = await testApi();
    const fixture = testProvider({ ...noKeychain(), ANTHROPIC_BASE_URL: api.url });
    const keys = new Keys(fixture);
    expect(keys.isMissing()).toBe(true);
    expect(await keys.store(`\ufeff ${API_KEY}\r\n`)).toContain(keys.file);
    expect(statSync(keys.file).mode & 0o777).toBe(0o600);
    await fixture.send();
    expect(api.last.headers.authorization).toBe(`Bearer ${API_KEY}`);

    await keys.remove();
    expect(readFileSync(keys.file, "utf8")).not.toContain(API_KEY);
    await expect(fixture.send()).rejects.toThrow("no API key");
  });

  test("the environment comes before a stored key, and storing says so", async () => {
    const keys = new Keys(testProvider({ ...noKeychain(), ANTHROPIC_AUTH_TOKEN: "from-environment" }));
    expect(await keys.store("stored")).toContain("ANTHROPIC_AUTH_TOKEN is set");
    expect(await keys.read()).toEqual({ value: "from-environment", variable: "ANTHROPIC_AUTH_TOKEN" });
  });

  test("a stored key belongs to one endpoint", async () => {
    const fixture = testProvider(noKeychain());
    const keys = new Keys(fixture);
    await keys.store("for-anthropic");
    await fixture.settings.set("profiles.p", { baseUrl: "https://one.invalid" });
    await fixture.settings.set("profile", "p");
    expect(await keys.read()).toBeUndefined();
    await keys.store("for-one");
    expect(await keys.read()).toEqual({ value: "for-one" });
    await fixture.settings.set("profiles.p.baseUrl", "https://two.invalid");
    expect(await keys.read()).toBeUndefined();
  });
});

test("a damaged key file is named, not quoted and not overwritten", async () => {
  const keys = new Keys(testProvider(noKeychain()));
  writeFileSync(keys.file, '{"key": sk-secret');
  await expect(keys.store("new")).rejects.toThrow(`${keys.file} is damaged, or was written by a newer Timeloom.`);
  expect(readFileSync(keys.file, "utf8")).toBe('{"key": sk-secret');
});

test("text that cannot be a key is refused", async () => {
  await expect(new Keys(testProvider(noKeychain())).store("two words")).rejects.toThrow("not an API key");
});

/** A gnome-keyring on a message bus of its own. */
async function testKeyring() {
  const home = tempFolder();
  const base = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const script =
    "echo $DBUS_SESSION_BUS_ADDRESS; printf pw | gnome-keyring-daemon --foreground --unlock --components=secrets";
  const session = spawn("dbus-run-session", ["--", "sh", "-c", script], { env: base, detached: true });
  const stop = async () => {
    if (session.signalCode || !session.pid) return;
    process.kill(-session.pid, "SIGKILL");
    await once(session, "exit");
  };
  onTestFinished(stop);
  const [address] = await once(session.stdout, "data");
  const env = { ...base, DBUS_SESSION_BUS_ADDRESS: String(address).split("\n")[0] };
  const ask = "--session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames".split(" ");
  await vi.waitUntil(() => spawnSync("dbus-send", ask, { env }).stdout.includes("org.freedesktop.secrets"), 30_000);
  return { env, stop };
}

const hasKeyring = ["gnome-keyring-daemon", "dbus-run-session"].every((name) => !spawnSync(name, ["--version"]).error);

test.runIf(hasKeyring)("with a keychain, the key is kept there and nowhere else", async () => {
  const { env, stop } = await testKeyring();
  const fixture = testProvider(env);
  const keys = new Keys(fixture);
  await keys.store("first-key");
  const first = readFileSync(keys.file, "utf8");
  expect(await keys.store("second-key")).toBe("The key is stored in the system keychain.");
  const second = readFileSync(keys.file, "utf8");
  expect(first + second).not.toMatch(/first-key|second-key/);
  expect(await new Keys(fixture).read()).toEqual({ value: "second-key" });

  await keys.remove();
  for (const earlier of [first, second]) {
    writeFileSync(keys.file, earlier);
    await expect(new Keys(fixture).read()).rejects.toThrow("no longer there");
  }
  await stop();
  await expect(keys.remove()).rejects.toThrow("The system keychain failed");
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test may see the developer's keys, endpoint, proxy, keychain, settings or language.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC_|CLAUDE_|TIMELOOM_|DBUS_|XDG_|LC_|LANGUAGE$|(HTTPS?|ALL|NO)_PROXY$)/i.test(name)) {
    delete process.env[name];
  }
}
const home = mkdtempSync(join(tmpdir(), "timeloom-home-"));
process.env.HOME = home;
process.env.LANG = "C.UTF-8";
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));

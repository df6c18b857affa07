// Records a small data folder with this release, as test/fixtures/data-<version>. Every later release must open it.
// Run it once for each release that changes a format: npm run bundle && node scripts/record-data-folder.ts
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/core/install.ts";
import { version } from "../src/core/version.ts";
import { ApiServer, call } from "../test/support/api-server.ts";
import { projectAt } from "../test/support/executable.ts";
import { SAMPLE_FOLDER, SAMPLE_HOME } from "../test/support/sample.ts";
import { writeFiles } from "../test/support/write-files.ts";

/** Caches, and what describes this machine's processes and inodes. */
const NOT_KEPT = /\/(cache|hosts|leases|last-open|index\.json|[^/]*\.stats)$/;

mkdirSync(SAMPLE_HOME);
const api = await ApiServer.start();
try {
  writeFiles(SAMPLE_FOLDER, { "menu.txt": "tea\n", "docs/价格.txt": "十元\r\n" });
  const settings = { version: 1, model: "opus", theme: "light" };
  const { json, home } = projectAt({
    api,
    folder: SAMPLE_FOLDER,
    userHome: SAMPLE_HOME,
    settings,
    atEnd: () => undefined,
  });
  const prompt = (...args: string[]): Promise<unknown> => json([...args, "--output-format", "json"]);

  api.reply(
    { thinking: "Read it first.", ...call("Read", { file_path: "menu.txt" }) },
    call("Edit", { file_path: "menu.txt", old_string: "tea", new_string: "green tea" }),
    call("Write", { file_path: "hours.txt", content: "9 to 5\n" }),
    `Updated the menu. ${"It now names the kind of tea. ".repeat(40)}`,
  );
  await prompt("-n", "shop", "-p", "update the menu");
  api.reply(call("Bash", { command: "rm -r docs" }), "Removed the docs.");
  await prompt("-r", "shop", "-p", "tidy up");
  await json(["rewind", "2", "--json"]);
  api.reply(
    call("Bash", { command: "echo coffee >> menu.txt; mv docs/价格.txt prices.txt; rmdir docs" }),
    "Added coffee.",
  );
  await prompt("-r", "shop", "-p", "加上咖啡");
  api.reply(call("Bash", { command: "echo cocoa > special.txt" }), "Added a special.");
  await prompt("-r", "shop", "-w", "special", "-p", "try a special");
  api.reply("The menu has green tea and coffee.");
  await prompt("-r", "shop", "-p", "/compact");
  api.reply(call("Bash", { command: "rm hours.txt" }), "Closed for today.");
  await prompt("-r", "shop", "-p", "close the shop");

  const fixture = join(packageRoot, "test/fixtures", `data-${version}`);
  rmSync(fixture, { recursive: true, force: true });
  cpSync(home, join(fixture, "home"), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !NOT_KEPT.test(path),
  });
  cpSync(SAMPLE_FOLDER, join(fixture, "shop"), { recursive: true });
} finally {
  await api.close();
  rmSync(SAMPLE_HOME, { recursive: true });
}

import assert from "node:assert/strict";
import { ROUNDS } from "../bench.ts";
import { storeSessions } from "../data/sessions.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const DAY_MS = 86_400_000;

export const sessions: Scenario = {
  name: "sessions",
  method:
    "Sessions of 1 to 9 turns in one project, begun over 40 days, so that `gc` expires a quarter. The picker is " +
    "timed from the launch to its list and preview. The rare text is in the oldest session alone.",
  unit: "sessions",
  size: 500,
  async run(bench, size) {
    const [project, empty] = [await bench.project(), await bench.project()];
    const writer = new Writer(2);
    const stored = Array.from({ length: size }, (_, n) => ({
      name: `work-${n}`,
      turns: writer.turns(`s${n}`, 1 + (n % 9)),
      at: Date.now() - (40 * DAY_MS * (n + 1)) / size,
    }));
    await storeSessions(project, stored);
    const [newest, oldest] = ["end-s0-1.", `work-${size - 1}`];

    await bench.launches("Picker, when it must index every log", project, ["--resume"], newest, 1);
    for (let round = 0; round < 5; round++) {
      await bench.launches("Launch with no sessions", empty, [], "❯", 1);
      await bench.launches("Picker", project, ["--resume"], newest, 1);
    }
    bench.results.ratio("Picker ÷ empty launch", "Picker", "Launch with no sessions", { atMost: 2 });
    await bench.launches("Launch", project, [], "❯", ROUNDS);
    await bench.launches("Launch with --continue", project, ["--continue"], newest, ROUNDS);

    const screen = await bench.launch(project, ["--resume"], newest);
    const searches = {
      "Search, common text, first results": ["迁移数据库", /work-\d+ [^│]*迁移数据库/],
      "Search, rare text": [`end-s${size - 1}-1`, oldest],
    } as const;
    for (let round = 0; round < ROUNDS; round++) {
      await screen.timeKeys("Picker, next row", ["down"], "end-s1-2.");
      for (const [measure, [text, wanted]] of Object.entries(searches)) {
        await screen.time(measure, () => screen.type(text), wanted);
        screen.press("ctrl+u");
        await screen.waitFor((shown) => shown.includes(newest) && !new RegExp(wanted).test(shown));
      }
    }
    screen.press("escape");
    await screen.waitFor("❯");
    for (let round = 0; round < 5; round++) await screen.timeTurn("Turn");
    await screen.timeEcho("Keystroke");
    await screen.quit();

    const lists = new RegExp(oldest);
    await bench.commands("`sessions`", project, ["sessions"], lists);
    await bench.commands("`sessions --search`", project, ["sessions", "--search", `end-s${size - 1}-1`], lists);
    await bench.commands("`-p`", project, ["-p", "hello"], /Done/);
    await bench.commands("`-p --resume` by name", project, ["-p", "hello", "--resume", "work-7"], /Done/);
    await bench.command("`gc --dry-run`", project, ["gc", "--dry-run"], /Would free/);
    const report = JSON.parse(await bench.command("`gc`", project, ["gc", "--json"], /expired/));
    assert(Math.abs(report.projects[0].expired.length - size / 4) <= 2);
  },
};

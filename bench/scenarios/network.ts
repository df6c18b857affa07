import { setTimeout as delay } from "node:timers/promises";
import { ROUTES, routeTo } from "../../test/support/network.ts";
import { ROUNDS } from "../bench.ts";
import type { Scenario } from "../scenario.ts";

const TYPING_MS = 1000;

export const network: Scenario = {
  name: "network",
  method:
    "The endpoint speaks TLS behind a relay that delays each packet, and no connection is left from the prompt before. " +
    `Enter comes ${TYPING_MS} ms after the text. Half a round trip is the least that a request can take.`,
  unit: "ms a round trip",
  size: 20,
  async run(bench, roundTripMs) {
    for (const route of ROUTES) {
      const project = await bench.project();
      const place = { folder: bench.folder(), roundTripMs, atEnd: (cleanUp: () => void) => bench.atEnd(cleanUp) };
      const { env, endpoint } = await routeTo(project.api.url, route, place);
      Object.assign(project.env, env);
      const screen = await bench.launch(project);
      for (let round = 0; round < ROUNDS; round++) {
        await delay(TYPING_MS);
        project.api.reply(`Answer ${round}.`);
        screen.type(`Question ${round}?`);
        await delay(TYPING_MS);
        await screen.timeKeys(`Enter to the reply, ${route}`, ["enter"], `Answer ${round}.`);
        bench.results.add(`Enter to request, ${route}`, project.api.last.at - screen.actedAt);
        await screen.waitUntilGone("running");
        for (const socket of endpoint.sockets) socket.destroy();
      }
      await screen.end();
      await bench.commands(`\`-p\`, ${route}`, project, ["-p", "hello"], /Done/);
    }
  },
};

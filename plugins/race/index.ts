import { definePlugin } from "timeloom/plugin";
import type { RaceOptions } from "./race.ts";

export default definePlugin<RaceOptions>({
  name: "race",
  options: {
    type: "object",
    additionalProperties: false,
    properties: {
      check: { type: "string", description: "The check command of a race that names none." },
      checkMinutes: { type: "number", exclusiveMinimum: 0, maximum: 1440, default: 10 },
    },
  },
  setup(app, options): void {
    app.addCommand({
      id: "race",
      title: {
        en: "Try a prompt several times at once, and merge the best",
        zh: "同时多次尝试同一提示词，并合并最佳结果",
      },
      usage: '[N] [--check "command"] [--models a,b] <prompt>',
      immediate: true,
      run: async (args, scope) => (await import("./command.ts")).raceCommand(args, scope, options),
    });
  },
});

import { definePlugin } from "timeloom/plugin";

/** A key binding and its command: Alt+T runs the tests, and hands a failure to the model. */
export default definePlugin<{ command: string }>({
  name: "fix-tests",
  options: { type: "object", properties: { command: { type: "string", default: "npm test" } } },
  setup(app, { command }) {
    app.addCommand({
      id: "fix-tests",
      title: { en: "Run the tests and fix what fails", zh: "运行测试并修复失败项" },
      async run(_, scope) {
        const { exitCode, output } = await scope.exec(command, { maxOutput: 20_000, timeoutMs: 600_000 });
        if (exitCode === 0) return "The tests pass.";
        await scope.prompt(`\`${command}\` fails. Fix it.\n\n${output}`);
        return undefined;
      },
    });
    app.ui?.bindKey({ keys: "alt+t", command: "fix-tests", context: "chat" });
  },
});

import { definePlugin } from "timeloom/plugin";

/** A tool: the model can see which commits touched a file, without an approval for Bash. */
export default definePlugin<{ limit: number }>({
  name: "git-log",
  options: { type: "object", properties: { limit: { type: "integer", minimum: 1, default: 10 } } },
  setup(app, { limit }) {
    app.addTool<{ path: string }>({
      name: "GitLog",
      description: "Lists the newest commits that changed a file.",
      inputSchema: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
      effect: "read",
      access: ({ path }, scope) => ({ kind: "files", paths: [scope.resolve(path)] }),
      title: ({ path }) => path,
      async run({ path }, scope) {
        const command = `git log --follow --format='%h %as %s' -n ${limit} -- "$FILE"`;
        const { output, exitCode } = await scope.exec(command, { env: { FILE: scope.resolve(path) } });
        return { content: output || "No commit has changed it.", isError: exitCode !== 0 };
      },
    });
  },
});

import { definePlugin, exportText, exportToFile, oneLine, pullRequestKey, t, UsageError } from "timeloom/plugin";
import { linkPullRequests, pullRequestsOfCall } from "./pull-requests.ts";

export default definePlugin({
  name: "sessions",
  setup(app) {
    app.addCommand({
      id: "resume",
      aliases: ["continue"],
      title: { en: "Resume another session", zh: "恢复另一个会话" },
      usage: "[id|name] [--fork]",
      immediate: true,
      run: async (args, scope) => (await import("./resume.ts")).resume(args, scope),
    });

    app.addCommand({
      id: "clear",
      aliases: ["new", "reset"],
      title: { en: "Start a new conversation", zh: "开始新的对话" },
      usage: "[name for this one]",
      async run(name, scope) {
        const { session, workspace, ui } = scope;
        if (!ui)
          throw new UsageError(
            t(
              "To start afresh, leave out --continue and --resume.",
              "如需重新开始，去掉 --continue 和 --resume 即可。",
            ),
          );
        if (name) session.setMeta({ name: oneLine(name) });
        const { model, effort, previous } = session.meta;
        const next = await scope.sessions.create({
          workspace,
          meta: { model, effort, previous: session.saved ? scope.id : previous },
        });
        next.permissions.mode = scope.permissions.mode;
        ui.open(next);
      },
    });

    app.addCommand({
      id: "rename",
      title: { en: "Name this session", zh: "为会话命名" },
      short: { en: "rename", zh: "重命名" },
      usage: "[name]",
      immediate: true,
      async run(args, scope) {
        if (!args && !scope.ui) throw new UsageError(t("Give the name: /rename <name>", "请给出名称：/rename <名称>"));
        const name = oneLine(
          args || ((await scope.ui?.input({ title: t("Name", "名称"), initial: scope.name })) ?? ""),
        );
        if (!name) return undefined;
        scope.session.setMeta({ name });
        return t(`Renamed to ${name}`, `已重命名为 ${name}`);
      },
    });

    app.addCommand({
      id: "export",
      title: { en: "Export the conversation as Markdown or JSON", zh: "把对话导出为 Markdown 或 JSON" },
      usage: "[file]",
      async run(args, scope) {
        const { ui, session } = scope;
        if (!args && !ui) return exportText(session, "markdown");
        const stem = `timeloom-${scope.id.slice(0, 8)}`;
        const choices = [
          { value: `${stem}.md`, label: `${stem}.md`, detail: "Markdown" },
          { value: `${stem}.json`, label: `${stem}.json`, detail: "JSON" },
          { value: "", label: t("Copy to the clipboard", "复制到剪贴板") },
        ];
        const name = args || (await ui?.select({ title: t("Export", "导出"), choices }));
        if (name === "") await ui?.copy(await exportText(session, "markdown"));
        if (!name) return undefined;
        const file = scope.resolve(name);
        await exportToFile(session, file);
        return t(`Exported to ${file}`, `已导出到 ${file}`);
      },
    });

    app.addCommand({
      id: "pr",
      title: { en: "Link this session to a pull request", zh: "把会话关联到 Pull Request" },
      usage: "[number|url]",
      immediate: true,
      run(args, scope) {
        const key = pullRequestKey(args);
        if (args && !key)
          throw new UsageError(
            t(`"${args}" is not a pull request's number or address.`, `“${args}”不是 Pull Request 的编号或地址。`),
          );
        if (key) linkPullRequests(scope, [key]);
        const linked = scope.session.meta.pullRequests?.join(", ");
        return linked
          ? t(`Linked to ${linked}`, `已关联 ${linked}`)
          : t("No pull request is linked.", "尚未关联 Pull Request。");
      },
    });

    app.hooks.sessionOpen.tap((_, scope) => {
      scope.session.changed.subscribe((record) => {
        if (record.type === "node" && record.kind === "result")
          linkPullRequests(scope, pullRequestsOfCall(scope, record));
      });
    });
  },
});

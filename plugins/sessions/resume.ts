import { offerReturn, type Scope, SessionBusyError, type SessionUi, t, UsageError } from "timeloom/plugin";
import { pickerView } from "./picker.ts";

/** `/resume`: opens the session that `args` names, or the picker. With `--fork` it opens a new branch of it. */
export async function resume(args: string, scope: Scope): Promise<void> {
  const { ui, sessions } = scope;
  if (!ui) throw new UsageError(t("Without a screen, use --resume.", "无界面运行时请使用 --resume。"));
  const reference = args.replace(/(^|\s)--fork$/, "").trim();
  const open = (id: string): Promise<void> => openInPane(scope, ui, id, reference !== args);
  const [only, ...others] = reference ? sessions.find(reference) : [];
  if (only && others.length === 0) return open(only.id);
  await ui.browse(pickerView(open), reference);
}

async function openInPane(from: Scope, ui: SessionUi, id: string, fork: boolean): Promise<void> {
  const wasOpen = from.sessions.opened.some((scope) => scope.id === id);
  let next: Scope;
  let forks = fork;
  try {
    next = await from.sessions.open(id);
  } catch (error) {
    if (!(error instanceof SessionBusyError)) throw error;
    const choice = fork ? "fork" : await askAboutBusy(ui, error);
    if (choice === "attach") await ui.runInTerminal(attachCommand(error.pid));
    if (choice !== "fork" && choice !== "read") return;
    forks = choice === "fork";
    next = await from.sessions.open(id, { readOnly: true });
  }
  if (forks) {
    const original = next;
    next = await original.fork().finally(() => (wasOpen ? undefined : original.close()));
  }
  ui.open(next);
  if (forks) next.notify(t(`New branch: ${next.id}\nOriginal session: ${id}`, `新分支：${next.id}\n原会话：${id}`));
  else if (next.workspace !== from.workspace) {
    next.notify(t(`This session works in ${next.workspace}`, `该会话的工作区是 ${next.workspace}`));
  }
  await offerReturn(next);
}

function askAboutBusy(ui: SessionUi, { message }: SessionBusyError): Promise<"fork" | "read" | "attach" | undefined> {
  return ui.select({
    title: message,
    choices: [
      { value: "fork", label: t("Fork it, and go on here", "开一个分支，在这里继续") },
      { value: "read", label: t("Open a read-only view", "以只读方式查看") },
      { value: "attach", label: t("Attach: bring that screen here", "连接：把那个界面接到这里") },
    ],
  });
}

function attachCommand(pid: number | undefined): string {
  const quoted = process.argv.slice(0, 2).map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
  return `${quoted.join(" ")} attach ${pid}`;
}

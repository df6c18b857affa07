import {
  type CommandOutput,
  choicesFor,
  oneLine,
  parseKey,
  parseValue,
  type RichLine,
  type SaveTarget,
  type Scope,
  type SessionUi,
  type SettingRow,
  type SettingsStore,
  saveSetting,
  settingLine,
  settingRow,
  settingRows,
  t,
} from "timeloom/plugin";

/** A change goes to the file that decides the value, since anywhere weaker it would have no effect. */
function targetOf({ path }: SettingRow, settings: SettingsStore): SaveTarget {
  const level = settings.origins(path).findLast((origin) => origin.level !== "flag")?.level;
  return level === "project" || level === "local" ? level : "user";
}

/** Undefined if the user cancels. A list is edited one file's part at a time. */
async function askValue(
  row: SettingRow,
  settings: SettingsStore,
  ui: SessionUi,
): Promise<{ value: unknown } | undefined> {
  const { key, path, value } = row;
  const choices = choicesFor(path, settings).map((choice) => ({ value: choice, label: String(choice) }));
  if (choices.length > 0) {
    const chosen = await ui.select({ title: key, choices, initial: value });
    return chosen === undefined ? undefined : { value: chosen };
  }
  const file = settings.file(targetOf(row, settings));
  const own = Array.isArray(value)
    ? (settings.origins(path).find(({ source }) => source === file)?.value ?? [])
    : value;
  const initial = typeof own === "string" ? own : (JSON.stringify(own) ?? "");
  const text = await ui.input({ title: key, initial, takesKeys: true });
  if (text === undefined || text === initial) return undefined;
  return { value: text.trim() ? parseValue(path, text.trim()) : undefined };
}

function preview({ path, key, value, about }: SettingRow, settings: SettingsStore): RichLine[] {
  const sources = settings
    .origins(path)
    .map(({ level, source }) => (level === "default" ? t("defaults", "默认值") : source));
  const heading: RichLine = [
    { text: t("Set by (the last wins, lists merge):", "来源（靠后者优先，列表会合并）："), tone: "muted" },
  ];
  return [
    [{ text: key, tone: "heading" }],
    about,
    "",
    ...(JSON.stringify(value, null, 2) ?? t("not set", "未设置")).split("\n"),
    ...(sources.length > 0 ? ["", heading, ...sources] : []),
  ];
}

function shortSource(source: string, { project, settings }: Scope): string {
  const { HOME } = settings.env;
  if (source.startsWith(`${project.root}/`)) return source.slice(project.root.length + 1);
  return HOME && source.startsWith(`${HOME}/`) ? `~${source.slice(HOME.length)}` : source;
}

function browse(ui: SessionUi, scope: Scope): Promise<void> {
  const { settings } = scope;
  const save = async (row: SettingRow, value: unknown): Promise<void> => {
    ui.notify(await saveSetting(settings, row.path, value, targetOf(row, settings)));
  };
  const unsubscribe = settings.changed.subscribe(() => ui.refresh());
  const page = ui.browse<SettingRow>({
    id: "config",
    title: { en: "Settings", zh: "设置" },
    search: true,
    rows: (_, { text }) =>
      settingRows(settings)
        .filter(({ key }) => key.toLowerCase().includes(text.trim().toLowerCase()))
        .map((row) => ({
          id: row.key,
          value: row,
          label: [`${row.key} `, { text: oneLine(JSON.stringify(row.value) ?? "", 60), tone: "accent" }],
          detail: [{ text: row.sources.map((source) => shortSource(source, scope)).join(", "), tone: "muted" }],
        })),
    preview: (row) => preview(row, settings),
    actions: [
      {
        id: "change",
        title: { en: "Change", zh: "修改" },
        keys: "enter",
        async run(row) {
          const answer = await askValue(row, settings, ui);
          if (answer) await save(row, answer.value);
        },
      },
      { id: "reset", title: { en: "Reset", zh: "重置" }, keys: "ctrl+r", run: (row) => save(row, undefined) },
    ],
  });
  return page.finally(unsubscribe);
}

export async function runConfig(args: string, scope: Scope): Promise<CommandOutput> {
  const { settings, ui } = scope;
  const [, key, text] = /^([^\s=]+)(?:[\s=]+(.+))?$/s.exec(args.trim()) ?? [];
  if (!key) return ui ? browse(ui, scope).then(() => undefined) : settingRows(settings).map(settingLine);
  const row = settingRow(settings, parseKey(key));
  if (text === undefined) return settingLine(row);
  return saveSetting(settings, row.path, parseValue(row.path, text), targetOf(row, settings));
}

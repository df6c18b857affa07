import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { App, AppUi } from "./app.ts";
import { type AddFunction, checkArgument, checkedCommand, checkedStatusItem, checkedView } from "./shapes.ts";

function checked<T>(name: AddFunction, given: T): T {
  checkArgument(name, given);
  return given;
}

function checkedUi(ui: AppUi, app: App): AppUi {
  const report = (message: string): void => app.notify(message, "error");
  return {
    bindKey: (binding) => ui.bindKey(checked("bindKey", binding)),
    addStatusItem: (item) => ui.addStatusItem(checkedStatusItem(checked("addStatusItem", item), report)),
    addView: (view) => ui.addView(checkedView(checked("addView", view))),
    addToolRenderer: (renderer) => ui.addToolRenderer(checked("addToolRenderer", renderer)),
  };
}

/** The App that a user's plugin gets: it refuses what has the wrong shape, and says what the right one is. */
export function checkedApp(app: App): App {
  return {
    ...app,
    ui: app.ui && checkedUi(app.ui, app),
    addTool: (tool) => app.addTool(checked("addTool", tool)),
    addCommand: (command) => app.addCommand(checkedCommand(checked("addCommand", command))),
    addCompactor: (compactor) => app.addCompactor(checked("addCompactor", compactor)),
    addRetentionPolicy: (policy) => app.addRetentionPolicy(checked("addRetentionPolicy", policy)),
    addProvider: (provider) => app.addProvider(checked("addProvider", provider)),
  };
}

/** A TypeError in `setup` mostly comes of a guessed name, so it gets the names that there are. */
export function withNames(error: unknown, { hooks }: App): unknown {
  if (!(error instanceof TypeError)) return error;
  const names = /'tap\w*'|\.tap\w* /.test(error.message)
    ? `app.hooks.{${Object.keys(hooks).join(", ")}}.tap(handler)`
    : "app.{addTool, addCommand, addCompactor, addRetentionPolicy, hooks, notify}, app.ui?.{bindKey, addStatusItem, addView}";
  return new UserError(error.message, t(`Plugins have: ${names}`, `插件可以使用：${names}`));
}

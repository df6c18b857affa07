import type { Tool } from "../agent/tool.ts";
import type { App } from "../plugins/app.ts";
import type { Unsubscribe } from "../signal.ts";
import type { Runtime } from "./runtime.ts";

export interface PluginApp {
  app: App;
  /** Takes away what the plugin added, and gives what its `onDispose` functions threw. */
  dispose(): Promise<unknown[]>;
}

function add<T>(hook: { tap(handler: (items: readonly T[]) => readonly T[]): Unsubscribe }, item: T): Unsubscribe {
  return hook.tap((items) => [...items, item]);
}

export function createPluginApp(runtime: Runtime, plugin: string): PluginApp {
  const { home, project, settings, sessions, plugins, bus } = runtime;
  const disposers: (() => unknown)[] = [];
  let active = true;
  const hooks = bus.forPlugin(plugin, () => active);
  const app: App = {
    home,
    project,
    settings,
    sessions,
    plugins,
    hooks,
    ui: runtime.interactive
      ? {
          bindKey: (binding) => add(hooks.keybindings, binding),
          addStatusItem: (item) => add(hooks.statusItems, item),
          addView: (view) => add(hooks.views, view),
          addToolRenderer: (renderer) => add(hooks.toolRenderers, renderer),
        }
      : undefined,
    // Only input that fits the tool's own schema reaches it.
    addTool: (tool) => add(hooks.tools, tool as Tool),
    addCommand: (command) => add(hooks.commands, command),
    addCompactor: (compactor) => add(hooks.compactors, compactor),
    addRetentionPolicy: (policy) => add(hooks.retentionPolicies, policy),
    addProvider: (provider) => add(hooks.providers, provider),
    notify: (message, tone) => runtime.notify(message, tone),
    onDispose: (dispose) => disposers.push(dispose),
  };
  const dispose = async (): Promise<unknown[]> => {
    active = false;
    bus.remove(plugin);
    const outcomes = await Promise.allSettled(disposers.splice(0).map(async (run) => run()));
    return outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  };
  return { app, dispose };
}

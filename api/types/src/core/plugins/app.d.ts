import type { Tool } from "../agent/tool.ts";
import type { Compactor } from "../compaction/types.ts";
import type { SettingsStore } from "../config/store.ts";
import type { PluginHooks } from "../hooks/bus.ts";
import type { Provider } from "../model/provider.ts";
import type { RetentionPolicy } from "../retention/types.ts";
import type { ToolInput } from "../session/content.ts";
import type { Project } from "../session/project.ts";
import type { Unsubscribe } from "../signal.ts";
import type { Command } from "./command.ts";
import type { PluginLoader } from "./loader.ts";
import type { Sessions } from "./scope.ts";
import type { KeyBinding, StatusItem, Tone, ToolRenderer, View } from "./ui-api.ts";
/** What a plugin's `setup` gets. Each `add…` taps the hook of that kind, and unloading the plugin takes it away. */
export interface App {
  /** Timeloom's data folder. */
  readonly home: string;
  readonly project: Project;
  readonly settings: SettingsStore;
  readonly sessions: Sessions;
  readonly plugins: PluginLoader;
  readonly hooks: PluginHooks;
  /** Absent when there is no screen. */
  readonly ui: AppUi | undefined;
  addTool<Input = ToolInput>(tool: Tool<Input>): Unsubscribe;
  addCommand(command: Command): Unsubscribe;
  addCompactor(compactor: Compactor): Unsubscribe;
  addRetentionPolicy(policy: RetentionPolicy): Unsubscribe;
  addProvider(provider: Provider): Unsubscribe;
  /** Tells the user something: on the screen, or on standard error. */
  notify(message: string, tone?: Tone): void;
  /** Runs when the plugin is unloaded, and when Timeloom ends. */
  onDispose(dispose: () => unknown): void;
}
export interface AppUi {
  bindKey(binding: KeyBinding): Unsubscribe;
  addStatusItem(item: StatusItem): Unsubscribe;
  addView<T>(view: View<T>): Unsubscribe;
  addToolRenderer(renderer: ToolRenderer): Unsubscribe;
}

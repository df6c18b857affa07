import { PermissionGate } from "../permissions/gate.ts";
import { PERMISSION_MODES } from "../permissions/types.ts";
import type { Runner } from "./runner.ts";

/** A runner's permission gate. Its mode is logged, and comes back with the session. */
export function gateFor(runner: Runner): PermissionGate {
  const { runtime, session } = runner;
  // A session never comes back with every check switched off.
  const logged = PERMISSION_MODES.find((mode) => mode === session.meta.mode && mode !== "bypassPermissions");
  const gate = new PermissionGate({
    workspace: () => runner.workspace,
    parentFolders: () => runner.timeline.formerFolders(),
    home: runtime.home,
    projectRoot: runtime.project.root,
    settings: runtime.settings,
    protectedPaths: runtime.protectedPaths,
    mode: runtime.options.flags?.overrides?.permissions?.defaultMode ?? logged,
    parent: runner.parent?.permissions,
  });
  gate.changed.subscribe(() => {
    if (gate.mode !== session.meta.mode && !session.readOnly) session.setMeta({ mode: gate.mode });
    runner.changed.emit();
  });
  return gate;
}

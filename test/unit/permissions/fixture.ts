import type { Tool, ToolAccess, ToolEffect } from "../../../src/core/agent/tool.ts";
import type { SettingsPatch } from "../../../src/core/config/schema.ts";
import { type GateOptions, PermissionGate } from "../../../src/core/permissions/gate.ts";
import { writeFiles } from "../../support/folders.ts";
import { settingsFixture } from "../../support/settings.ts";

/** A gate on a real project. With `branch` it works in a folder of its own under Timeloom's home. */
export function gateFixture(permissions: SettingsPatch["permissions"] = {}, { branch = false } = {}) {
  const fixture = settingsFixture({ "outside/notes.txt": "" });
  const { root, home } = fixture;
  const workspace = branch ? `${home}/projects/p/branches/b` : root;
  writeFiles(workspace, { "src/a.ts": "", ".env": "", "secrets/key": "", ".git/hooks/.keep": "" });
  const settings = fixture.open({ overrides: { permissions } });
  const options: GateOptions = {
    workspace: () => workspace,
    parentFolders: () => (branch ? [root] : []),
    home,
    projectRoot: root,
    settings,
  };
  const gate = new PermissionGate(options);
  const judge = (name: string, effect: ToolEffect, access?: ToolAccess) => {
    const tool: Tool = { name, effect, description: "", inputSchema: {}, run: () => "" };
    return gate.judge({ tool, input: {}, access });
  };
  return {
    ...fixture,
    workspace,
    options,
    gate,
    judge,
    bash: (command: string) => judge("Bash", "exec", { kind: "command", command }),
    read: (path: string) => judge("Read", "read", { kind: "files", paths: [path] }),
    write: (path: string) => judge("Write", "write", { kind: "files", paths: [path] }),
  };
}

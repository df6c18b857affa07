import { onTestFinished } from "vitest";
import { tempFolder } from "./folders.ts";
import { type LaunchOptions, PtySession } from "./pty-session.ts";

export { keyBytes, type LaunchOptions } from "./pty-session.ts";
export { VirtualScreen } from "./virtual-screen.ts";

/** The built executable in a real pseudo-terminal. It is ended with the test. */
export class TerminalSession extends PtySession {
  constructor({ cwd = tempFolder(), home = tempFolder(), ...options }: LaunchOptions = {}) {
    super({ cwd, home, ...options });
    onTestFinished(() => this.end());
  }
}

/** The options that start Timeloom in a `testProject`. */
export function inProject(project: { folder: string; home: string; env: NodeJS.ProcessEnv }): LaunchOptions {
  return { cwd: project.folder, home: project.home, env: project.env };
}

/** Starts Timeloom and waits for its input line. Use `new TerminalSession` where something else comes first. */
export async function launch(options: LaunchOptions = {}): Promise<TerminalSession> {
  const session = new TerminalSession(options);
  await session.waitFor("❯");
  return session;
}

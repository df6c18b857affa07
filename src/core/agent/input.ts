import { didYouMean } from "../config/near-miss.ts";
import { describeError, UsageError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { Command, CommandOutput } from "../plugins/command.ts";
import type { Runner } from "./runner.ts";

/** What a line that the user entered means. */
export type Input =
  | { kind: "prompt"; text: string }
  | { kind: "shell"; command: string }
  | { kind: "command"; command: Command; args: string };

/** Of two commands with one name the later wins, so a user's plugin can replace a bundled command. */
export function findCommand(commands: readonly Command[], name: string): Command {
  const command =
    commands.findLast(({ id }) => id === name) ?? commands.findLast(({ aliases }) => aliases?.includes(name));
  if (command) return command;
  const names = commands.map(({ id }) => `/${id}`).filter((id) => !id.includes("."));
  throw new UsageError(
    t(`There is no command /${name}.`, `没有 /${name} 这个命令。`),
    didYouMean(`/${name}`, names).trim() ||
      t("To send it as a prompt, put a space first.", "如需作为提示词发送，请在开头加一个空格。"),
  );
}

export function parseInput(text: string, runner: Runner): Input {
  if (/^!\s*\S/.test(text)) return { kind: "shell", command: text.slice(1).trim() };
  // A path such as /etc/hosts or /a.txt starts a prompt, not a command.
  const [start, name] = /^\/([^\s/.]+)(?:\s+|$)/.exec(text) ?? [];
  if (!start || !name) return { kind: "prompt", text };
  return { kind: "command", command: findCommand(runner.commands, name), args: text.slice(start.length).trim() };
}

/** Carries out what the user enters in a pane, in order. What does not get through goes back to the input. */
export class InputQueue {
  readonly #runner: Runner;
  #waiting: string[] = [];
  #draining: Promise<void> | undefined;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  get waiting(): readonly string[] {
    return this.#waiting;
  }

  /** Settles when the queue is empty. Failures are shown, not thrown. */
  async submit(text: string): Promise<void> {
    const runner = this.#runner;
    try {
      const input = parseInput(text, runner);
      if (input.kind === "command" && input.command.immediate)
        return this.#show(input, await runner.command(input.command, input.args));
    } catch (error) {
      return this.#fail(error, [text]);
    }
    this.#waiting.push(text);
    this.#draining ??= this.#drain().finally(() => {
      this.#draining = undefined;
    });
    runner.changed.emit();
    return this.#draining;
  }

  /** Empties the queue, and gives what was in it. */
  takeBack(): string[] {
    const taken = this.#waiting.splice(0);
    this.#runner.changed.emit();
    return taken;
  }

  async #drain(): Promise<void> {
    const runner = this.#runner;
    while (this.#waiting.length > 0) {
      if (runner.busy) await runner.idle();
      const text = this.#waiting.shift();
      if (text === undefined) return;
      try {
        const input = parseInput(text, runner);
        if (input.kind === "command") {
          runner.changed.emit();
          this.#show(input, await runner.command(input.command, input.args));
          continue;
        }
        const { ended, unsent } = await runner.runTyped(input);
        if (ended === "failed" || ended === "interrupted")
          this.#giveBack([...(unsent ? [text] : []), ...this.takeBack()]);
      } catch (error) {
        this.#fail(error, [text, ...this.takeBack()]);
      }
    }
  }

  #show({ command }: { command: Command }, output: CommandOutput): void {
    if (typeof output === "string") this.#runner.notify(output);
    else if (output) void this.#runner.ui?.show(`/${command.id}`, output);
  }

  #fail(error: unknown, unsent: string[]): void {
    const cancelled = error instanceof Error && error.name === "AbortError";
    if (!cancelled) this.#runner.notify(describeError(error), "error");
    this.#giveBack(error instanceof UsageError ? unsent : unsent.slice(1));
  }

  #giveBack(texts: readonly string[]): void {
    const { ui } = this.#runner;
    if (ui && texts.length > 0) ui.draft = [...texts, ui.draft].filter(Boolean).join("\n");
  }
}

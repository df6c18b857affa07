import type { Command } from "../plugins/command.ts";
import type { Runner } from "./runner.ts";
/** What a line that the user entered means. */
export type Input =
  | {
      kind: "prompt";
      text: string;
    }
  | {
      kind: "shell";
      command: string;
    }
  | {
      kind: "command";
      command: Command;
      args: string;
    };
/** Of two commands with one name the later wins, so a user's plugin can replace a bundled command. */
export declare function findCommand(commands: readonly Command[], name: string): Command;
export declare function parseInput(text: string, commands: readonly Command[]): Input;
/** Carries out what the user enters in a pane, in order. What does not get through goes back to the input. */
export declare class InputQueue {
  #private;
  constructor(runner: Runner);
  get waiting(): readonly string[];
  /** Settles when the queue is empty. Failures are shown, not thrown. */
  submit(text: string): Promise<void>;
  /** Empties the queue, and gives what was in it. */
  takeBack(): string[];
}

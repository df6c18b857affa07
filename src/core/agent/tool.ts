import type { Scope } from "../plugins/scope.ts";
import type { InputBlock, ToolInput } from "../session/content.ts";

/** `read` changes nothing. `write` changes only the files that `access` names. `exec` may change anything. */
export type ToolEffect = "read" | "write" | "exec";

/** What a call reaches, for permission rules and checkpoints. */
export type ToolAccess =
  | { kind: "files"; paths: string[] }
  | { kind: "command"; command: string }
  | { kind: "url"; url: string }
  /** Matched as it stands against a rule's specifier, as in `Agent(reviewer)`. */
  | { kind: "name"; name: string };

export interface ToolOutput {
  content: string | InputBlock[];
  isError?: boolean;
  /** A unified diff for the screen. The model does not get it. */
  diff?: string;
  /** All of an output that `content` holds only a part of. It is stored for the user; the model does not get it. */
  whole?: string;
  /** What the screen shows in place of `content`, such as an error in the user's language. */
  shown?: string;
}

export interface ToolCall {
  id: string;
  /** Aborted when the user interrupts. */
  signal: AbortSignal;
  /** Shows more live output. */
  progress(text: string): void;
}

export interface Tool<Input = ToolInput> {
  name: string;
  description: string;
  /** A JSON Schema. Input that does not fit it never reaches the methods below. */
  inputSchema: Record<string, unknown>;
  effect: ToolEffect;
  /** Plan mode lets it through to the usual rules, although its effect is not `read`. */
  readOnlyHint?: boolean;
  /** Its input is not checked here, because whatever runs it does that. */
  checksOwnInput?: boolean;
  /** Paths are absolute. */
  access?(input: Input, scope: Scope): ToolAccess;
  /** What stands after the tool's name in the transcript, such as the path. */
  title?(input: Input, scope: Scope): string;
  /** The unified diff that the call would make, for its approval. If it throws, the call fails without asking. */
  preview?(input: Input, scope: Scope): Promise<string> | string;
  /** What it throws goes to the model as an error result. */
  run(input: Input, scope: Scope, call: ToolCall): Promise<string | ToolOutput> | string | ToolOutput;
}

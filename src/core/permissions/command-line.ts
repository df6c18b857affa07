import { type CommandArgument, forEachChild, parse, type Redirect, type SyntaxNode, type WordPart } from "unbash";
import { type Argument, unwrap } from "./wrappers.ts";

/** One program that a command line would run. */
export interface Part {
  /** The `NAME=value` words before the program. */
  assignments: Argument[];
  /** The program and its arguments. Empty for a bare assignment. */
  words: Argument[];
  /** What it runs in turn, if it is a wrapper such as `env`, `xargs` or `sh -c`. */
  inner: Part[];
  transparent: boolean;
  /** Its input is the output of the program before it. */
  piped?: boolean;
}

export interface CommandLine {
  parts: Part[];
  redirections: { file: Argument; writes: boolean }[];
  /** It is not valid bash, or is nested too deeply to follow. */
  malformed: boolean;
  /** It runs something that is only known when it runs. */
  unclear: boolean;
}

const MAX_WRAPPERS = 8;
const MAX_PARTS = 2_000;
const MAX_DEPTH = 200;

/** Finds every program and redirection in a bash command line, through substitutions and wrappers. */
export function readCommandLine(source: string): CommandLine {
  const reader = new Reader();
  const parts = reader.script(source, 0);
  const { malformed, unclear, reopens } = reader;
  const redirections = reader.redirections.map(({ file, writes }) => ({ file, writes: writes || reopens }));
  return { parts, redirections, malformed, unclear };
}

export function allParts(parts: readonly Part[]): Part[] {
  return parts.flatMap((part) => [part, ...allParts(part.inner)]);
}

class Reader {
  readonly redirections: CommandLine["redirections"] = [];
  malformed = false;
  unclear = false;
  /** Writing to `/dev/fd/3` opens that descriptor's file afresh, even if `3< file` opened it only to read. */
  reopens = false;
  #count = 0;

  script(source: string, wrappers: number): Part[] {
    const parts: Part[] = [];
    const piped = new Set<SyntaxNode>();
    const visit = (node: SyntaxNode, depth: number, outer: string): void => {
      const text = (node.type === "Script" && node.source) || outer;
      if (depth > MAX_DEPTH || isBroken(node, text)) this.malformed = true;
      if (depth > MAX_DEPTH) return;
      if (evaluatesData(node)) this.unclear = true;
      if (node.type === "Redirect") this.#redirect(node);
      const words = wordsOf(node);
      if (node.type === "Pipeline") for (const command of node.commands.slice(1)) piped.add(command);
      if (words.length > 0) parts.push({ ...this.#part(words, wrappers), piped: piped.has(node) });
      forEachChild(node, (child) => visit(child, depth + 1, text));
    };
    visit(parse(source), 0, source);
    return parts;
  }

  #part(all: Argument[], wrappers: number): Part {
    const start = all.findIndex((word) => !/^[A-Za-z_]\w*\+?=/.test(wrappers > 0 ? word.value : word.text));
    const assignments = start < 0 ? all : all.slice(0, start);
    const part: Part = { assignments, words: all.slice(assignments.length), inner: [], transparent: false };
    const [program, ...args] = part.words;
    if (!program) return part;
    if (program.kind !== "literal" || evaluatesSubscript(program, args)) this.unclear = true;
    if (wrappers > MAX_WRAPPERS || ++this.#count > MAX_PARTS) {
      this.malformed = true;
      return part;
    }
    const wrapped = unwrap(program.value, args);
    if (!wrapped) return part;
    if (wrapped.unclear || wrapped.scripts.some((script) => script.kind !== "literal")) this.unclear = true;
    const inner = [
      ...wrapped.commands.map((command) => this.#part(command, wrappers + 1)),
      ...wrapped.scripts.flatMap((script) => this.script(script.value, wrappers + 1)),
    ];
    return { ...part, inner, transparent: wrapped.transparent };
  }

  #redirect({ operator, target }: Redirect): void {
    if (!target) return;
    const file = argument(target);
    const copiesDescriptor = operator.endsWith("&") && /^(\d+-?|-)$/.test(file.value);
    const isStream = /^\/dev\/(null|stdin|stdout|stderr|fd\/\d+)$/.test(file.value);
    const isProcess = target.parts?.length === 1 && target.parts[0]?.type === "ProcessSubstitution";
    const writes = operator.includes(">");
    if (isStream && writes && file.value !== "/dev/null") this.reopens = true;
    if (!copiesDescriptor && !isStream && !isProcess) this.redirections.push({ file, writes });
  }
}

function isBroken(node: SyntaxNode, source: string): boolean {
  if (node.type === "Script") return Boolean(node.errors?.length);
  // The parser passes over the bracket of an unfinished `name (` without an error.
  return node.type === "Command" && node.name !== undefined && /^[ \t]*\(/.test(source.slice(node.name.end));
}

function wordsOf(node: SyntaxNode): Argument[] {
  // A loop sets its variable, and `for PATH in …` decides what the body runs.
  if (node.type === "For" || node.type === "Select") return [literal(`${node.name.value}=`)];
  if (node.type !== "Command") return [];
  const assignments = node.prefix.filter((each) => each.type === "Assignment");
  return [...assignments, ...(node.name ? [node.name] : []), ...node.args].map(argument);
}

/** bash runs substitutions that it finds in the values used by arithmetic, subscripts and indirection. */
function evaluatesData(node: SyntaxNode): boolean {
  switch (node.type) {
    case "ArithmeticWord":
      return !/^\d+$/.test(node.value);
    case "ArithmeticCommandExpansion":
    case "Transform":
      return true;
    case "Slice":
      return !/^[\s\d-]*$/.test(node.offset.text + (node.length?.text ?? ""));
    case "ParameterExpansion":
      return node.prefix === "!" || !/^[\d@*]*$/.test(node.index?.text ?? "");
    case "Assignment":
      return node.index !== undefined || (node.value.type === "ArrayValue" && node.text.includes("]="));
    case "TestUnary":
      return node.operator === "-v";
    case "TestBinary":
      return /^-(eq|ne|[lg][te])$/.test(node.operator) && !/^(\d|\$\?)+$/.test(node.left.text + node.right.text);
    default:
      return false;
  }
}

/** These builtins take a variable's name, and run a substitution in its subscript even if that was quoted. */
function evaluatesSubscript(program: Argument, args: readonly Argument[]): boolean {
  const takesNames = /^(printf|test|\[|read|declare|typeset|local|export|unset|let|wait)$/.test(program.value);
  return takesNames && args.some(({ value }) => /^(-v)?\w+\[.*(\$\(|`)/s.test(value));
}

function argument(word: CommandArgument): Argument {
  if (word.type === "Assignment")
    return { ...literal(word.text), kind: /[$`]/.test(word.text) ? "unknown" : "literal" };
  const kinds = (word.parts ?? []).map(kindOf);
  const isOtherHome = /^~[^/]/.test(word.text);
  const kind = isOtherHome || kinds.includes("unknown") ? "unknown" : kinds.includes("glob") ? "glob" : "literal";
  return { value: word.value, text: word.text, kind };
}

function kindOf(part: WordPart): Argument["kind"] {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return "literal";
    case "DoubleQuoted":
      return part.parts.every((child) => child.type === "Literal") ? "literal" : "unknown";
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return /[$`]/.test(part.text) ? "unknown" : "glob";
    default:
      return "unknown";
  }
}

function literal(text: string): Argument {
  return { value: text, text, kind: "literal" };
}

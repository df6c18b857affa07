import { homedir } from "node:os";
import { basename, isAbsolute } from "node:path";
import picomatch from "picomatch";
import type { Part } from "./command-line.ts";
import { plainWords } from "./command-rules.ts";
import { type Target, target } from "./policy.ts";
import { entriesIn, expandHome } from "./real-path.ts";
import type { Argument } from "./wrappers.ts";

// The files that a command line names, as far as its text tells.

const MAX_FOLDERS = 32;
const MAX_MATCHES = 2_000;
const MAX_SPELLINGS = 100;
const MAX_PATH_LENGTH = 4_096;

const NEVER_READS = new Set(["echo", "printf", "ls", "test", "[", "stat", "which", "basename", "dirname"]);
const PRINTS_FILES = new Set(
  "awk base64 cat cut diff egrep fgrep grep head jq less more nl od rg sed sort strings tac tail xxd".split(" "),
);
const WRITES_OPERANDS = new Set("chmod chown ln mkdir patch rm rmdir shred tee touch truncate unlink".split(" "));
const TRANSFERS = new Set(["cp", "install", "mv", "rsync"]);
const OUTPUT_OPTIONS = new Map([
  ["curl", /^(-[a-zA-Z]*o|--output)$/],
  ["wget", /^(-[a-z]*[OP]|--output-document)$/],
  ["sort", /^(-o|--output)$/],
  ["tar", /^(-C|--directory)$/],
  ["unzip", /^-d$/],
  ["git", /^--output$/],
  ["dd", /^of$/],
  ["find", /^-f(print[f0]?|ls)$/],
]);

interface Expansion {
  paths: string[];
  /** No limit has cut the list short. */
  whole: boolean;
}

export function changesFolder(part: Part): boolean {
  return ["cd", "pushd", "popd"].includes(part.words[0]?.value ?? "");
}

/** Resolves arguments against every folder that the command line could be in, since any `cd` may fail or be skipped. */
export class WorkingFolders {
  readonly folders: string[];
  /** Some `cd` leads to a folder that is only known when it runs. */
  readonly unknown: boolean;
  /** What the command line itself last assigns to each variable. It can show a file, but never vouches for one. */
  readonly #variables = new Map<string, string>();

  constructor(workspace: string, parts: readonly Part[]) {
    this.folders = [workspace];
    for (const { value } of parts.flatMap((part) => part.assignments)) {
      const [, name, assigned] = /^(\w+)=(.+)$/.exec(value.replace(/["']/g, "")) ?? [];
      if (name && assigned && assigned.length <= MAX_PATH_LENGTH) this.#variables.set(name, assigned);
    }
    let unknown = false;
    for (const part of parts.filter(changesFolder)) {
      const [, to, ...extra] = part.words;
      const isClear = to?.kind === "literal" && !/^[-+]/.test(to.value) && extra.length === 0;
      if (!isClear || this.folders.length > MAX_FOLDERS) unknown = true;
      else this.folders.push(...new Set(this.targets(to).map(({ path }) => path)));
    }
    this.unknown = unknown;
  }

  /** Whether `targets` gives all that the argument can stand for. */
  knows(arg: Argument): boolean {
    return arg.kind === "literal" && (!this.unknown || isAbsolute(expandHome(arg.value)));
  }

  /** Whether it holds a variable or a substitution that `targets` cannot fill in, or too wide a glob to follow. */
  isOpaque(arg: Argument): boolean {
    const { kind, value } = arg;
    if (kind === "glob") return !this.#expand(arg).whole;
    return kind === "unknown" && !/^(\$(HOME|PWD)\b|\$\{(HOME|PWD)\})[^$`*?[{]*$|^[<>]\(/.test(value);
  }

  targets(arg: Argument): Target[] {
    return this.#expand(arg).paths.map(target);
  }

  #expand(arg: Argument): Expansion {
    if (arg.value === "" || arg.value.length > MAX_PATH_LENGTH) return { paths: [], whole: arg.value === "" };
    const spellings = arg.kind === "glob" ? expandBraces(arg.value) : [...new Set([arg.value, this.#filledIn(arg)])];
    const found = spellings.map(withHomeAndPwd).flatMap((path) => {
      const starts = isAbsolute(path) ? [""] : this.folders;
      return starts.map((start) =>
        arg.kind === "glob" ? expandGlob(start, path) : { paths: [`${start}/${path}`], whole: true },
      );
    });
    const whole = spellings.length <= MAX_SPELLINGS && found.every((each) => each.whole);
    return { paths: found.flatMap(({ paths }) => paths), whole };
  }

  #filledIn({ kind, value }: Argument): string {
    if (kind === "literal") return value;
    return value.replace(/^\$\{?(\w+)\}?/, (variable, name: string) => this.#variables.get(name) ?? variable);
  }
}

/** The arguments that the part may read as files. */
export function readArguments(part: Part): Argument[] {
  const [program, ...args] = part.words;
  if (!program || NEVER_READS.has(program.value)) return [];
  // `--file=x`, `if=x`, `-fx`, `@x` and `HEAD:x` name a file too.
  return args.flatMap((arg) => {
    const value = arg.value.replace(/^([\w-]+=@?|-\w@?|@|[\w~^/.-]*:)/, "");
    return value === arg.value ? [arg] : [arg, { ...arg, value }];
  });
}

/** Whether the part is one of the common programs that print the files they are given. */
export function printsFiles(part: Part): boolean {
  return PRINTS_FILES.has(plainWords(part)[0]?.value ?? "");
}

export function operandsOf(args: readonly Argument[]): Argument[] {
  const optionsEnd = args.findIndex((arg) => arg.value === "--");
  return args.filter((arg, index) => !arg.value.startsWith("-") || (optionsEnd >= 0 && index > optionsEnd));
}

/** What the part copies or moves, and where to. */
export function transferOf(part: Part): { sources: Argument[]; to: Argument } | undefined {
  const [program, ...args] = plainWords(part);
  if (!program || !TRANSFERS.has(program.value)) return undefined;
  const operands = operandsOf(args);
  // For rsync, -t keeps the files' times.
  const [named] = program.value === "rsync" ? [] : optionValues(args, /^(-[a-z]*t|--target-directory)$/);
  const to = named ?? operands.at(-1);
  return to && { sources: operands.filter((operand) => operand !== to), to };
}

/** The arguments that the part writes to, for the common programs that write. */
export function writtenArguments(part: Part): Argument[] {
  const [program, ...args] = plainWords(part);
  const name = program?.value ?? "";
  const operands = operandsOf(args);
  const inPlace = ["sed", "perl"].includes(name) && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg.value));
  if (WRITES_OPERANDS.has(name) || inPlace) return operands;
  const transfer = transferOf(part);
  if (transfer) {
    const { sources, to } = transfer;
    const arriving = sources.map((source) => ({ ...source, value: `${to.value}/${basename(source.value)}` }));
    return [to, ...arriving, ...(name === "mv" ? sources : [])];
  }
  if (name === "git" && args[0]?.value === "config") {
    const onlyReads =
      operands.length <= 2 && !args.some((arg) => /^(--unset|--remove|--edit|-e$|edit$)/.test(arg.value));
    const reads = onlyReads || args.some((arg) => /^(--get|get$)/.test(arg.value));
    return reads ? [] : [{ value: ".git/config", text: ".git/config", kind: "literal" }];
  }
  const option = OUTPUT_OPTIONS.get(name);
  return option ? optionValues(args, option) : [];
}

function optionValues(args: readonly Argument[], option: RegExp): Argument[] {
  return args.flatMap((arg, index) => {
    const [name = "", ...value] = arg.value.split("=");
    if (option.test(name))
      return value.length > 0 ? [{ ...arg, value: value.join("=") }] : args.slice(index + 1, index + 2);
    return /^-\w./.test(arg.value) && option.test(arg.value.slice(0, 2)) ? [{ ...arg, value: arg.value.slice(2) }] : [];
  });
}

function withHomeAndPwd(path: string): string {
  return expandHome(path)
    .replace(/^\$(HOME\b|\{HOME\})/, () => homedir())
    .replace(/^\$(PWD\b|\{PWD\})/, ".");
}

/** `{a,b/c}` gives both, whether they exist or not. It stops at one spelling past the limit. */
function expandBraces(word: string): string[] {
  const done: string[] = [];
  const open = [word];
  for (let next = open.pop(); next !== undefined && done.length <= MAX_SPELLINGS; next = open.pop()) {
    const [, before, choices, after] = /^(.*?)\{([^{},]*,[^{}]*)\}(.*)$/s.exec(next) ?? [];
    if (choices === undefined) done.push(next);
    else open.push(...choices.split(",").map((choice) => `${before}${choice}${after}`));
  }
  return done;
}

function expandGlob(start: string, pattern: string): Expansion {
  let paths = [start];
  let whole = true;
  for (const segment of pattern.split("/")) {
    const matches = /[*?[{]/.test(segment) ? picomatch(segment) : undefined;
    const expand = (path: string): string[] => {
      const found = matches ? entriesIn(path || "/").flatMap(({ name }) => (matches(name) ? [name] : [])) : [];
      return (found.length > 0 ? found : [segment]).map((name) => `${path}/${name}`);
    };
    paths = paths.flatMap(expand);
    if (paths.splice(MAX_MATCHES).length > 0) whole = false;
  }
  return { paths, whole };
}

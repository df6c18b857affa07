import { basename } from "node:path";

/** One argument of a command. */
export interface Argument {
  /** Without its quotes. */
  value: string;
  /** As it was written. */
  text: string;
  /** `glob` is expanded against file names; `unknown` is not known until the command runs. */
  kind: "literal" | "glob" | "unknown";
}

/** What a program that runs other programs has been asked to run. */
export interface Wrapped {
  commands: Argument[][];
  scripts: Argument[];
  /** It only passes the command on, so it needs no rule of its own. */
  transparent: boolean;
  /** There may be more than could be read from the arguments. */
  unclear: boolean;
}

interface WrapperSyntax {
  /** Options that stand alone, and options that take a value. Any other makes the command unclear. */
  flags?: string;
  valued?: string;
  /** How many operands come before the command. */
  operands?: number;
  transparent?: boolean;
}

const WRAPPERS = new Map<string, WrapperSyntax>(
  Object.entries({
    builtin: { transparent: true },
    busybox: {},
    command: { flags: "-p", transparent: true },
    doas: { flags: "-n", valued: "-u" },
    env: { flags: "- -i --ignore-environment", valued: "-u --unset", transparent: true },
    exec: { flags: "-c -l", valued: "-a", transparent: true },
    flock: { flags: "-n -s -x", valued: "-w -E", operands: 1 },
    ionice: { flags: "-t", valued: "-c -n", transparent: true },
    nice: { valued: "-n --adjustment", transparent: true },
    nohup: { transparent: true },
    setsid: { flags: "-c -f -w" },
    stdbuf: { valued: "-i -o -e --input --output --error", transparent: true },
    sudo: { flags: "-A -b -E -H -k -n -S", valued: "-u -g -p --user --group" },
    taskset: { flags: "-a -c", operands: 1, transparent: true },
    time: { flags: "-p -v -l", valued: "-f", transparent: true },
    timeout: {
      flags: "-v --foreground --preserve-status",
      valued: "-k -s --kill-after --signal",
      operands: 1,
      transparent: true,
    },
    xargs: {
      flags: "-0 -r -t -x --null --no-run-if-empty",
      valued: "-d -E -I -L -n -P -s --delimiter --max-args --max-procs",
      transparent: true,
    },
  }),
);

const SHELLS = new Set(["sh", "bash", "dash", "zsh", "ksh", "ash"]);
const FROM_INPUT: Argument = { value: "…", text: "…", kind: "unknown" };
const NOTHING: Wrapped = { commands: [], scripts: [], transparent: false, unclear: false };

/** What `program` would run with these arguments, or undefined if it is not known to run anything. */
export function unwrap(program: string, args: Argument[]): Wrapped | undefined {
  const name = basename(program);
  const wrapped = wrappedBy(name, args);
  // `./timeout` is not the system's program, whatever it is called.
  return wrapped && { ...wrapped, transparent: wrapped.transparent && name === program };
}

function wrappedBy(name: string, args: Argument[]): Wrapped | undefined {
  if (SHELLS.has(name)) return shellScript(args);
  if (name === "eval") return { ...NOTHING, scripts: [joined(args)] };
  if (name === "trap") return { ...NOTHING, scripts: args.filter((arg) => !arg.value.startsWith("-")).slice(0, 1) };
  if (name === "find") return findActions(args);
  if (["su", "watch", "parallel", "alias"].includes(name)) return { ...NOTHING, unclear: true };
  if (name === "command" && /^-[vV]$/.test(args[0]?.value ?? "")) return undefined;

  const syntax = WRAPPERS.get(name);
  if (!syntax) return undefined;
  const start = commandStart(syntax, args);
  if (start === undefined) {
    // The command is in there somewhere, so deny rules are tried on each place where it could begin.
    return { ...NOTHING, commands: args.slice(0, 8).map((_, index) => args.slice(index)), unclear: true };
  }
  const command = args.slice(start);
  if (command.length === 0) return undefined;
  const commands = [name === "xargs" ? withInput(command, args.slice(0, start)) : command];
  return { ...NOTHING, commands, transparent: syntax.transparent ?? false };
}

function commandStart(syntax: WrapperSyntax, args: Argument[]): number | undefined {
  const flags = syntax.flags?.split(" ") ?? [];
  const valued = syntax.valued?.split(" ") ?? [];
  let index = 0;
  for (let option = args[0]?.value; option?.startsWith("-"); option = args[index]?.value) {
    index++;
    if (option === "--") break;
    const attached = option.startsWith("--") ? option.split("=")[0] : option.slice(0, 2);
    if (valued.includes(option)) index++;
    else if (!flags.includes(option) && !valued.includes(attached ?? "")) return undefined;
  }
  index += syntax.operands ?? 0;
  const clear = args.slice(0, index).every((arg) => arg.kind === "literal") && !args[index]?.value.startsWith("-");
  return clear ? index : undefined;
}

/** xargs puts its input in place of the `-I` text, or else after the command. */
function withInput(command: Argument[], options: Argument[]): Argument[] {
  const at = options.findIndex((option) => option.value.startsWith("-I"));
  if (at < 0) return [...command, FROM_INPUT];
  return filledIn(command, options[at]?.value.slice(2) || options[at + 1]?.value || "{}");
}

function filledIn(command: Argument[], placeholder: string): Argument[] {
  return command.map((arg) => (arg.value.includes(placeholder) ? { ...arg, kind: "unknown" } : arg));
}

function shellScript(args: Argument[]): Wrapped | undefined {
  const first = args.findIndex(
    (arg, index) => !/^[-+]/.test(arg.value) && !/^[-+][a-z]*o$/i.test(args[index - 1]?.value ?? ""),
  );
  const operand = args[first];
  const options = args.slice(0, Math.max(first, 0)).map((arg) => arg.value);
  const plain = options.every((option) => /^(-[ceuxo]+|pipefail|--norc|--)$/.test(option));
  if (operand && options.some((option) => /^-[a-z]*c/i.test(option))) {
    return { ...NOTHING, scripts: [operand], transparent: plain };
  }
  // A script file is a program like any other. A script that comes on standard input cannot be seen.
  const isFile = plain && operand?.kind === "literal" && !operand.value.startsWith("/dev/");
  return isFile ? undefined : { ...NOTHING, unclear: true };
}

function findActions(args: Argument[]): Wrapped | undefined {
  const commands: Argument[][] = [];
  let open: Argument[] | undefined;
  for (const arg of args) {
    if (open && (arg.value === ";" || (arg.value === "+" && open.at(-1)?.value === "{}"))) open = undefined;
    else if (open) open.push(arg);
    else if (/^-(exec|ok)(dir)?$/.test(arg.value)) {
      open = [];
      commands.push(open);
    } else if (arg.value === "-delete") commands.push([{ value: "rm", text: "rm", kind: "literal" }, FROM_INPUT]);
  }
  return commands.length > 0 ? { ...NOTHING, commands: commands.map((each) => filledIn(each, "{}")) } : undefined;
}

function joined(args: Argument[]): Argument {
  const value = args.map((arg) => arg.value).join(" ");
  return { value, text: value, kind: args.every((arg) => arg.kind === "literal") ? "literal" : "unknown" };
}

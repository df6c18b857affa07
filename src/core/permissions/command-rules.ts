import { basename } from "node:path";
import type { Part } from "./command-line.ts";
import type { ActiveRule } from "./policy.ts";
import { commandPattern, matchesCommand, wildcardPieces } from "./rule.ts";
import type { Argument } from "./wrappers.ts";

// How one part of a command line meets the rules: generously for deny and ask, strictly for allow.

/** Variables that cannot make an allowed program run another. */
const HARMLESS_VARIABLE =
  /^(CI|DEBUG|FORCE_COLOR|NO_COLOR|NODE_ENV|LANG|LC_\w+|TZ|TERM|RUST_LOG|RUST_BACKTRACE|PYTHONUNBUFFERED|GOOS|GOARCH|CGO_ENABLED)=/;
/** A lower-case variable that is set on its own stays within the shell. */
const SHELL_VARIABLE = /^(?!npm_|\w*_proxy)[a-z_][a-z\d_]*\+?=/;

const HAS_SUBCOMMANDS = new Set(
  "apt apt-get brew bun bundle cargo conda deno docker dotnet gh git glab go gradle helm kubectl make mvn npm npx pip pip3 pnpm poetry systemctl terraform uv uvx yarn".split(
    " ",
  ),
);
/** For these, one approval says little about the next call. */
const SUGGESTED_EXACTLY = new Set("chmod chown curl dd doas eval kill mv pkill rm scp ssh sudo wget".split(" "));

function spell(words: readonly Argument[]): string {
  // Quotes stay around spaces, or "ls x/evil" would pass for ls with an argument.
  return words.map((word) => (/\s|^$/.test(word.value) ? word.text : word.value)).join(" ");
}

function riskyAssignments({ assignments, words }: Part): Argument[] {
  const isRisky = ({ value }: Argument): boolean =>
    !HARMLESS_VARIABLE.test(value) && (words.length > 0 || !SHELL_VARIABLE.test(value));
  return assignments.filter(isRisky);
}

export function partText(part: Part): string {
  return spell([...riskyAssignments(part), ...part.words]);
}

/** The words with the program's folder left off, and without the options that git takes before its subcommand. */
export function plainWords({ words: [program, ...args] }: Part): Argument[] {
  if (!program) return [];
  const name = basename(program.value);
  let skipped = 0;
  while (name === "git" && args[skipped]?.value.startsWith("-")) {
    skipped += /^(-[Cc]|--git-dir|--work-tree)$/.test(args[skipped]?.value ?? "") ? 2 : 1;
  }
  return [{ ...program, value: name }, ...args.slice(skipped)];
}

export function restricts({ specifier }: ActiveRule, part: Part): boolean {
  const plain = plainWords(part);
  const unquoted = plain.map((word) => word.value).join(" ");
  const spellings = [spell([...part.assignments, ...part.words]), spell(part.words), spell(plain), unquoted];
  return specifier === undefined || spellings.some((text) => matchesCommand(specifier, text));
}

/** Whether the rule could come to match once the part's variables are filled in, as `git push *` could `git $X`. */
export function mayRestrict({ specifier = "" }: ActiveRule, part: Part): boolean {
  const words = plainWords(part);
  const unknown = words.findIndex((word) => word.kind !== "literal");
  if (unknown < 0) return false;
  const certain = words[unknown]?.value.replace(/[$`*?[{~…<>].*/s, "") ?? "";
  const known = `${spell(words.slice(0, unknown))} ${certain}`;
  const [start = "", ...rest] = wildcardPieces(commandPattern(specifier));
  return start.startsWith(known) || (rest.length > 0 && start !== "" && known.startsWith(start));
}

/** The parts of `part` that no allow rule covers. */
export function uncovered(rules: readonly ActiveRule[], part: Part): Part[] {
  const text = partText(part);
  const spellings = [text, spell([...part.assignments, ...part.words])];
  const patterns = rules
    .flatMap((rule) => rule.specifier ?? [])
    .filter((specifier) => spellings.some((spelling) => matchesCommand(specifier, spelling)));
  if (text === "") return [];
  if (part.inner.length === 0) return patterns.length > 0 ? [] : [part];

  // `sudo apt *` speaks for what it wraps, but `sudo *` and `env *` do not.
  const innerProgram = part.inner.length === 1 ? part.inner[0]?.words[0] : undefined;
  const namesInner = (pattern: string): boolean => {
    const [start = "", ...rest] = wildcardPieces(commandPattern(pattern));
    if (rest.length === 0) return true;
    if (!innerProgram || part.inner[0]?.inner.length) return false;
    const at = part.words.indexOf(innerProgram);
    return at > 0 && start.includes(`${spell(part.words.slice(0, at + 1))} `);
  };
  if (patterns.some(namesInner)) return [];
  const needsRule = !part.transparent || riskyAssignments(part).length > 0;
  return [
    ...(needsRule && patterns.length === 0 ? [part] : []),
    ...part.inner.flatMap((each) => uncovered(rules, each)),
  ];
}

export function exactSpecifier(command: string): string {
  return command.trim().replaceAll("*", "\\*");
}

/** A specifier that covers this part and others like it. */
export function suggestedSpecifier(part: Part): string {
  const [program, ...args] = part.words;
  const name = basename(program?.value ?? "");
  const isPlain = (word: Argument | undefined): boolean => /^[a-z][\w:.-]*$/i.test(word?.text ?? "");
  const hasSubcommands = HAS_SUBCOMMANDS.has(name) && args.length > 0;
  const runsInlineCode =
    /^(node|python|perl|ruby|php|(ba|z)?sh)[\d.]*$/.test(name) && /^-[cep]?$/.test(args[0]?.value ?? "-");
  if (!program || SUGGESTED_EXACTLY.has(name) || runsInlineCode || (hasSubcommands && !isPlain(args[0]))) {
    return exactSpecifier(partText(part));
  }
  const hasGroup = name === "gh" || ["run", "exec", "compose", "-m"].includes(args[0]?.value ?? "");
  const kept = hasGroup && isPlain(args[1]) ? 2 : hasSubcommands ? 1 : 0;
  return `${exactSpecifier(partText({ ...part, words: [program, ...args.slice(0, kept)] }))} *`;
}

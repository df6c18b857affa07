import { allParts, type CommandLine, type Part } from "./command-line.ts";

// Plan mode lets these through to the usual rules. Being listed here allows nothing by itself.

const ALWAYS_READS = new Set(
  "basename cat cd cmp comm cut df diff dirname du echo egrep false fgrep grep head id jq ls md5sum nl od pwd readlink realpath sha256sum stat tac tail tr true uname wc which whoami".split(
    " ",
  ),
);

/** Programs that only read, unless an argument matches. */
const READS_UNLESS = new Map([
  ["find", /^-(delete|exec|ok|fprint|fls)/],
  ["rg", /^--(pre|hostname-bin)/],
  ["sort", /^(-[a-zA-Z]*o|--o|--co)/],
  ["tree", /^-[a-zA-Z]*[oR]/],
  ["git", /^(--ou|--op|--ext|-[a-zA-Z]*O)/],
]);

const GIT_READS =
  /^(blame|cat-file|describe|diff|grep|log|ls-files|ls-tree|merge-base|rev-list|rev-parse|shortlog|show|status)$/;
const READING_FORMS = [
  /^git (branch|tag|remote)( (-[arv]+|--all|--list|--show-current))*$/,
  /^git (stash|worktree) list$/,
  /^gh (issue|pr|run|repo) (view|list|diff|checks|status)( |$)/,
  /^sed -n [\d,$]+p( [^-\s]\S*)*$/,
  /^(node|npm|python3?|go|cargo|rustc|java|git) (--version|version)$/,
];

/** Whether every program in the line is known to change nothing, and nothing is redirected into a file. */
export function onlyReads({ parts, redirections, malformed, unclear }: CommandLine): boolean {
  return !malformed && !unclear && !redirections.some(({ writes }) => writes) && allParts(parts).every(isReading);
}

function isReading({ assignments, words, transparent }: Part): boolean {
  const [program, ...args] = words;
  if (assignments.length > 0 || !program) return false;
  if (transparent || ALWAYS_READS.has(program.value)) return true;
  // A variable or a glob could turn into an option.
  if (args.some(({ kind, value }) => kind === "unknown" || (kind === "glob" && !/^[\w.]/.test(value)))) return false;
  const text = words.map(({ value }) => value).join(" ");
  if (READING_FORMS.some((form) => form.test(text))) return true;
  const subcommand = args.find(({ value }) => value !== "--no-pager")?.value ?? "";
  if (program.value === "git" && !GIT_READS.test(subcommand)) return false;
  const changing = READS_UNLESS.get(program.value);
  return changing !== undefined && !args.some(({ value }) => changing.test(value));
}

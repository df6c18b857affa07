import type { Command } from "commander";

export const SHELLS = ["bash", "zsh", "fish"] as const;
export type Shell = (typeof SHELLS)[number];

interface Word {
  text: string;
  about: string;
}

/** What may follow one command, such as "timeloom plugin". */
interface Level {
  path: string;
  /** Its subcommands, or the choices for its argument. */
  words: Word[];
  flags: (Word & { takesValue: boolean; choices: readonly string[] })[];
}

function levelsOf(command: Command, path: string): Level[] {
  const help = command.createHelp();
  const subcommands = help.visibleCommands(command).filter((sub) => command.commands.includes(sub));
  const choices = command.registeredArguments.flatMap((argument) => argument.argChoices ?? []);
  const words = [
    ...subcommands.map((sub) => ({ text: sub.name(), about: sub.summary() || sub.description() })),
    ...choices.map((text) => ({ text, about: "" })),
  ];
  const flags = help
    .visibleOptions(command)
    .flatMap((option) =>
      [option.short, option.long].flatMap((text) =>
        text
          ? [{ text, about: option.description, takesValue: option.required, choices: option.argChoices ?? [] }]
          : [],
      ),
    );
  return [{ path, words, flags }, ...subcommands.flatMap((sub) => levelsOf(sub, `${path} ${sub.name()}`))];
}

function quote(text: string): string {
  return `'${text.replace(/\s+/g, " ").replaceAll("\\", "").replaceAll("'", "'\\''")}'`;
}

/** The `case` pattern that matches every command's path. */
function anyPath(levels: readonly Level[], separator: string): string {
  return levels.map(({ path }) => quote(path)).join(separator);
}

/** `case` arms on "path:previous word", which bash and zsh write alike. */
function caseArms(levels: readonly Level[], item: (word: Word) => string): string {
  const offer = (words: readonly Word[]): string => `offers=(${words.map((word) => quote(item(word))).join(" ")})`;
  return levels
    .flatMap(({ path, words, flags }) => [
      ...flags
        .filter(({ takesValue }) => takesValue)
        .map(
          ({ text, choices }) =>
            `    ${quote(`${path}:${text}`)}) ${offer(choices.map((text) => ({ text, about: "" })))} ;;`,
        ),
      `    ${quote(`${path}:`)}*) if [[ $current == -* ]]; then ${offer(flags)}; else ${offer(words)}; fi ;;`,
    ])
    .join("\n");
}

function bash(levels: readonly Level[]): string {
  return `_timeloom() {
  local at=timeloom word offers=() current=\${COMP_WORDS[COMP_CWORD]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$at $word" in ${anyPath(levels, "|")}) at="$at $word" ;; esac
  done
  case "$at:\${COMP_WORDS[COMP_CWORD-1]}" in
${caseArms(levels, ({ text }) => text)}
  esac
  COMPREPLY=($(compgen -W "\${offers[*]}" -- "$current"))
}
complete -o default -F _timeloom timeloom`;
}

function zsh(levels: readonly Level[]): string {
  return `#compdef timeloom
_timeloom() {
  local at=timeloom word current=$words[CURRENT]
  local -a offers
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case "$at $word" in ${anyPath(levels, "|")}) at="$at $word" ;; esac
  done
  case "$at:$words[CURRENT-1]" in
${caseArms(levels, ({ text, about }) => (about ? `${text}:${about}` : text))}
  esac
  _describe timeloom offers || _files
}
if [[ $funcstack[1] == _timeloom ]]; then _timeloom; else compdef _timeloom timeloom; fi`;
}

function fish(levels: readonly Level[]): string {
  const lines = levels.flatMap(({ path, words, flags }) => {
    const complete = `complete -c timeloom -n "__timeloom_at ${quote(path)}"`;
    return [
      ...words.map(({ text, about }) => `${complete} -f -a ${text} -d ${quote(about)}`),
      ...flags.map(({ text, about, takesValue, choices }) => {
        const value = choices.length > 0 ? ` -x -a ${quote(choices.join(" "))}` : takesValue ? " -r" : "";
        return `${complete} ${text.startsWith("--") ? "-l" : "-s"} ${text.replace(/^-+/, "")}${value} -d ${quote(about)}`;
      }),
    ];
  });
  return `function __timeloom_at
  set -l at timeloom
  for word in (commandline -opc)[2..-1]
    if contains -- "$at $word" ${anyPath(levels, " ")}
      set at "$at $word"
    end
  end
  test "$at" = $argv[1]
end
${lines.join("\n")}`;
}

export function completionScript(shell: Shell, program: Command): string {
  return { bash, zsh, fish }[shell](levelsOf(program, "timeloom"));
}

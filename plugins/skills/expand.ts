import { dirname } from "node:path";
import { type Scope, splitArguments, t, textOf, UserError } from "timeloom/plugin";
import type { Skill } from "./skill.ts";

const PLACEHOLDER =
  /\$ARGUMENTS\[(\d+)\]|\$ARGUMENTS\b|\$(\d)(?![\d]|[.,]\d)|\$\{CLAUDE_(SKILL_DIR|SESSION_ID|PROJECT_DIR)\}/g;
const SHELL_COMMAND = /(?<!\S)!`([^`\n]+)`/;

/** The quotation mark that is open at the end of a piece of shell code, or "". */
function openQuote(code: string): string {
  return code.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, "").match(/["']/)?.[0] ?? "";
}

/** `words` as they must be written after `code` for the shell to take them as plain text. */
function shellText(words: readonly string[], code: string): string {
  const quote = openQuote(code);
  if (quote === '"') return words.join(" ").replace(/["$`\\]/g, "\\$&");
  if (quote === "'") return words.join(" ").replaceAll("'", "'\\''");
  return words.map((word) => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** The skill's text with its arguments filled in, and each !`command` replaced by its output. */
export async function expandSkill(skill: Skill, args: string, scope: Scope, signal?: AbortSignal): Promise<string> {
  const words = splitArguments(args);
  const variables: Record<string, string> = {
    SKILL_DIR: dirname(skill.file),
    SESSION_ID: scope.id,
    PROJECT_DIR: scope.workspace,
  };
  let usedArguments = false;

  function fill(template: string, inShell: boolean): string {
    return template.replace(PLACEHOLDER, (written, long?: string, short?: string, variable?: string, offset = 0) => {
      const index = long ?? short;
      const value = variable ? variables[variable] : index ? words[Number(index)] : args;
      // Without such an argument, `$1` may be a price, or belong to awk.
      if (value === undefined) return written;
      usedArguments ||= !variable;
      return inShell ? shellText(variable || index ? [value] : words, template.slice(0, offset)) : value;
    });
  }

  async function output(command: string): Promise<string> {
    const { content, isError } = await scope.runTool("Bash", { command }, signal);
    const text = typeof content === "string" ? content : textOf(content);
    if (!isError) return text.trimEnd();
    throw new UserError(
      t(`/${skill.name} stopped at \`${command}\`: ${text}`, `/${skill.name} 在执行 \`${command}\` 时中止：${text}`),
    );
  }

  // Splitting comes first, so that an argument can never become a command.
  let text = "";
  for (const [index, piece] of skill.body.split(SHELL_COMMAND).entries()) {
    text += index % 2 === 1 ? await output(fill(piece, true)) : fill(piece, false);
  }
  const folder = skill.file.endsWith("SKILL.md") ? `This skill's files are in ${variables.SKILL_DIR}\n\n` : "";
  return folder + text + (args && !usedArguments ? `\n\nArguments: ${args}` : "");
}

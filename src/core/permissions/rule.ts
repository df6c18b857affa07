import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";

/** `Tool` or `Tool(specifier)`. */
export interface Rule {
  /** As it was written. */
  text: string;
  tool: string;
  /** Undefined for a rule that covers every call of the tool. */
  specifier: string | undefined;
}

const MAX_RULE_LENGTH = 10_000;
const RULE = /^([\w.*-]+)(?:\((.*)\))?$/s;

export function isRule(text: string): boolean {
  return text.length <= MAX_RULE_LENGTH && RULE.test(text.trim());
}

export function notARule(text: string): UserError {
  const shown = text.slice(0, 200);
  return new UserError(
    t(`"${shown}" is not a permission rule.`, `“${shown}”不是有效的权限规则。`),
    t(
      "Write Tool or Tool(specifier), such as Bash(npm test *) or Edit(src/**), in at most 10,000 characters.",
      "请写成 Tool 或 Tool(specifier)，例如 Bash(npm test *) 或 Edit(src/**)，长度不超过 10,000 个字符。",
    ),
  );
}

export function parseRule(written: string): Rule {
  const text = written.trim();
  const [, tool, inside] = (isRule(text) && RULE.exec(text)) || [];
  if (tool === undefined) throw notARule(text);
  const specifier = inside?.trim();
  return {
    text,
    tool: tool === "Task" ? "Agent" : tool,
    specifier: specifier === "*" ? undefined : specifier || undefined,
  };
}

/** Splits a list such as `Read, Bash(git log *) Edit` at the commas and spaces outside brackets. */
export function splitRules(list: string): string[] {
  const rules: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: character, index } of list.matchAll(/[(),\s]/g)) {
    if (character === "(") depth++;
    else if (character === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      rules.push(list.slice(start, index));
      start = index + 1;
    }
  }
  return [...rules, list.slice(start)].filter((rule) => rule !== "");
}

/** Whether the rule is about this tool. `mcp__server` stands for all of that server's tools. */
export function namesTool(rule: Rule, tool: string): boolean {
  // A server's name may hold a dot, which its tools' names cannot.
  const name = rule.tool.replaceAll(".", "_");
  return matchesWildcard(name, tool) || (/^mcp__(?!.*__)/.test(name) && tool.startsWith(`${name}__`));
}

/** The literal pieces of a pattern, in which `*` stands for any text and `\*` for a star. */
export function wildcardPieces(pattern: string): string[] {
  return pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll("\\*", "*"));
}

/** Searches for each piece in turn, since a regular expression with many stars can take exponential time. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...middle] = wildcardPieces(pattern);
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, from);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

/** A command specifier with the older `ls:*` spelled as `ls *`. */
export function commandPattern(specifier: string): string {
  return specifier.replace(/:\*$/, " *");
}

/** `ls *` covers `ls` and `ls -l`, but not `lsof`. */
export function matchesCommand(specifier: string, command: string): boolean {
  const pattern = commandPattern(specifier);
  return (
    matchesWildcard(pattern, command) || (pattern.endsWith(" *") && matchesWildcard(pattern.slice(0, -2), command))
  );
}

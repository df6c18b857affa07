/** `Tool` or `Tool(specifier)`. */
export interface Rule {
  /** As it was written. */
  text: string;
  tool: string;
  /** Undefined for a rule that covers every call of the tool. */
  specifier: string | undefined;
}
export declare function isRule(text: string): boolean;
export declare function parseRule(written: string): Rule;
/** Splits a list such as `Read, Bash(git log *) Edit` at the commas and spaces outside brackets. */
export declare function splitRules(list: string): string[];
/** Whether the rule is about this tool. `mcp__server` stands for all of that server's tools. */
export declare function namesTool(rule: Rule, tool: string): boolean;
/** The literal pieces of a pattern, in which `*` stands for any text and `\*` for a star. */
export declare function wildcardPieces(pattern: string): string[];
/** Searches for each piece in turn, since a regular expression with many stars can take exponential time. */
export declare function matchesWildcard(pattern: string, text: string): boolean;
/** A command specifier with the older `ls:*` spelled as `ls *`. */
export declare function commandPattern(specifier: string): string;
/** `ls *` covers `ls` and `ls -l`, but not `lsof`. */
export declare function matchesCommand(specifier: string, command: string): boolean;

import type { Part } from "./command-line.ts";
import type { ActiveRule } from "./policy.ts";
import type { Argument } from "./wrappers.ts";
export declare function partText(part: Part): string;
/** The words with the program's folder left off, and without the options that git takes before its subcommand. */
export declare function plainWords({ words: [program, ...args] }: Part): Argument[];
export declare function restricts({ specifier }: ActiveRule, part: Part): boolean;
/** Whether the rule could come to match once the part's variables are filled in, as `git push *` could `git $X`. */
export declare function mayRestrict({ specifier }: ActiveRule, part: Part): boolean;
/** The parts of `part` that no allow rule covers. */
export declare function uncovered(rules: readonly ActiveRule[], part: Part): Part[];
export declare function exactSpecifier(command: string): string;
/** A specifier that covers this part and others like it. */
export declare function suggestedSpecifier(part: Part): string;

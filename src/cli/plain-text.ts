import type { CommandOutput } from "../core/plugins/command.ts";

/** What a command gives, for a place without styles. */
export function plainText(output: CommandOutput): string {
  if (output === undefined || typeof output === "string") return output ?? "";
  if ("markdown" in output) return output.markdown;
  if ("diff" in output) return output.diff;
  const parts = output.map((line) => [line].flat().map((part) => (typeof part === "string" ? part : part.text)));
  return parts.map((line) => line.join("")).join("\n");
}

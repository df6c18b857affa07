import { oneLine, readMarkdownFile, splitRules } from "timeloom/plugin";
import type { SkillFile } from "./discover.ts";

const MAX_DESCRIPTION_LENGTH = 1024;

export interface Skill extends SkillFile {
  description: string;
  usage: string | undefined;
  allowedTools: string[];
  model: string | undefined;
  forUser: boolean;
  forModel: boolean;
  /** It runs in a subagent. */
  forks: boolean;
  body: string;
}

export async function readSkill(source: SkillFile): Promise<Skill> {
  const { fields, body } = await readMarkdownFile(source.file);
  const text = (key: string): string | undefined => {
    const value = fields[key];
    return typeof value === "string" && value !== "" ? value : undefined;
  };
  const hint = fields["argument-hint"];
  const description = text("description");
  return {
    ...source,
    description: oneLine(description ?? body.replace(/^#+/, "").split("\n", 1).join(""), MAX_DESCRIPTION_LENGTH),
    // YAML reads `[message]` as a list.
    usage: Array.isArray(hint) ? `[${hint.join(", ")}]` : text("argument-hint"),
    allowedTools: splitRules([fields["allowed-tools"] ?? []].flat().join(",")),
    model: text("model") === "inherit" ? undefined : text("model"),
    forUser: text("user-invocable")?.toLowerCase() !== "false",
    forModel: description !== undefined && text("disable-model-invocation")?.toLowerCase() !== "true",
    forks: text("context") === "fork",
    body,
  };
}

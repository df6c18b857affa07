import { oneLine, readMarkdownFile, splitRules, t, UserError } from "timeloom/plugin";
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
  const flag = (key: string): boolean | undefined => {
    const value = text(key);
    if (value === undefined) return undefined;
    if (/^(true|yes|on|1)$/i.test(value)) return true;
    if (/^(false|no|off|0)$/i.test(value)) return false;
    throw new UserError(
      t(
        `${source.file}: "${key}" must be true or false, not "${value}".`,
        `${source.file}：“${key}”应为 true 或 false，而不是“${value}”。`,
      ),
    );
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
    forUser: flag("user-invocable") ?? true,
    forModel: description !== undefined && !flag("disable-model-invocation"),
    forks: text("context") === "fork",
    body,
  };
}

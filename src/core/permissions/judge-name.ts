import { domainToASCII } from "node:url";
import type { Tool } from "../agent/tool.ts";
import { t } from "../i18n.ts";
import { byMode, byRule, type Policy } from "./policy.ts";
import { matchesWildcard } from "./rule.ts";
import type { Verdict } from "./types.ts";

/** For a call that reaches no file, command or URL. `name` is what a specifier is matched against. */
export function judgeName(policy: Policy, tool: Tool, name: string | undefined): Verdict {
  const decided = byRules(policy, tool.name, (specifier) => name !== undefined && matchesWildcard(specifier, name));
  if (decided) return decided;
  if (tool.effect === "read") return { decision: "allow", reason: t("It changes nothing.", "该操作不会做任何更改。") };
  return {
    decision: "ask",
    reason: t(`No rule allows ${tool.name}.`, `没有规则允许 ${tool.name}。`),
    suggestions: [name === undefined ? tool.name : `${tool.name}(${name.replaceAll("*", "\\*")})`],
  };
}

export function judgeUrl(policy: Policy, tool: string, url: string): Verdict {
  if (!URL.canParse(url)) return { decision: "deny", reason: t(`${url} is not a URL.`, `${url} 不是有效的网址。`) };
  const host = new URL(url).hostname.replace(/\.$/, "");
  const matches = (specifier: string): boolean => {
    const domain = specifier.replace(/^domain:\s*/, "").replace(/\.$/, "");
    return matchesWildcard(domainToASCII(domain) || domain.toLowerCase(), host);
  };
  return (
    byRules(policy, tool, matches) ?? {
      decision: "ask",
      reason: t(`No rule allows the host ${host}.`, `没有规则允许访问主机 ${host}。`),
      suggestions: [`${tool}(domain:${host})`],
    }
  );
}

function byRules(policy: Policy, tool: string, matches: (specifier: string) => boolean): Verdict | undefined {
  const rule = (["deny", "ask", "allow"] as const)
    .flatMap((decision) => policy.rules(decision, tool))
    .find(({ specifier }) => specifier === undefined || matches(specifier));
  if (rule) return byRule(rule);
  return policy.mode === "bypassPermissions" ? byMode(policy.mode) : undefined;
}

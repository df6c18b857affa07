import { pullRequestsIn, type Scope, type SessionNode, textOf } from "timeloom/plugin";

/** Commands about one request. Those that list many link none. */
const COMMAND =
  /\b(?:gh\s+pr|glab\s+mr)\s+(?:create|new|edit|update|comment|note|close|reopen|ready|merge|view|checkout|checks|diff|review|approve)\b(?:\s+[#!]?(\d+)\b)?/;

function commandOf({ session }: Scope, result: SessionNode<"result">): string {
  const asker = session.live.findLast(({ kind }) => kind === "reply" || kind === "prompt");
  if (asker?.kind === "prompt") return asker.body.text;
  const call =
    asker?.kind === "reply"
      ? asker.body.content.find((block) => block.type === "tool_use" && block.id === result.toolUseId)
      : undefined;
  return call?.type === "tool_use" ? String(call.input.command) : "";
}

/** The pull request that a `gh` or `glab` command created or named, whether the agent or the user ran it. */
export function pullRequestsOfCall(scope: Scope, result: SessionNode<"result">): string[] {
  if (result.tool !== "Bash" || result.isError) return [];
  const command = commandOf(scope, result);
  const [matched, number] = COMMAND.exec(command) ?? [];
  if (!matched) return [];
  const addresses = pullRequestsIn(`${command}\n${textOf(result.body.content)}`);
  // A description may mention other requests; the command's own address comes last.
  return number ? [addresses.find((address) => address.endsWith(`/${number}`)) ?? number] : addresses.slice(-1);
}

export function linkPullRequests({ session }: Scope, keys: readonly string[]): void {
  const linked = session.meta.pullRequests ?? [];
  const added = keys.filter((key) => !linked.includes(key));
  if (added.length > 0) session.setMeta({ pullRequests: [...linked, ...added] });
}

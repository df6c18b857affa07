import * as v from "valibot";
import { withinTime } from "../abort.ts";
import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { Inventory, RetentionPolicy } from "./types.ts";

const REVIEW_LIMIT_MS = 10_000;

const Votes = v.array(
  v.object({ session: v.string(), vote: v.picklist(["keep", "drop"]), reason: v.optional(v.string()) }),
);

/** Why each session is to be dropped. A policy that fails might have voted to keep, so its failure stops the sweep. */
export async function tally(policies: readonly RetentionPolicy[], inventory: Inventory): Promise<Map<string, string>> {
  const dropped = new Map<string, string>();
  const kept = inventory.sessions.filter((session) => session.protected).map(({ id }) => id);
  for (const policy of policies) {
    for (const { session, vote, reason } of await votesOf(policy, inventory)) {
      if (vote === "keep") kept.push(session);
      else if (!dropped.has(session)) dropped.set(session, reason ?? policy.name);
    }
  }
  for (const session of kept) dropped.delete(session);
  return dropped;
}

async function votesOf(policy: RetentionPolicy, inventory: Inventory): Promise<v.InferOutput<typeof Votes>> {
  try {
    const late = (): Error => new Error(t("it took too long", "耗时过长"));
    const votes: unknown = await withinTime(Promise.resolve(policy.review(inventory)), REVIEW_LIMIT_MS, late);
    if (v.is(Votes, votes)) return votes;
    const form = '[{ session: id, vote: "keep" | "drop", reason? }]';
    throw new Error(t(`review() must return ${form}`, `review() 应返回 ${form}`));
  } catch (error) {
    const cause = describeError(error);
    throw new UserError(
      t(`The retention policy ${policy.name} failed: ${cause}`, `保留策略 ${policy.name} 出错：${cause}`),
      t("Nothing was swept. Fix or disable its plugin.", "未清理任何内容。请修复或停用对应的插件。"),
    );
  }
}

import { definePlugin, formatBytes, type Inventory, t, type Vote } from "timeloom/plugin";

/** Drops the oldest sessions until the rest fit. The newest stays even if it alone is over the cap. */
function review({ sessions, limits }: Inventory): Vote[] {
  const cap = limits.maxSizeMb * 2 ** 20;
  const reason = t(`over the size cap of ${formatBytes(cap)}`, `超出 ${formatBytes(cap)} 的容量上限`);
  const newest = sessions.reduce((latest, { lastUsed }) => Math.max(latest, lastUsed), 0);
  const votes: Vote[] = [];
  let total = 0;
  let cutting = false;
  for (const { id, bytes, lastUsed } of sessions) {
    total += bytes;
    // A session that adds nothing frees nothing, unless it shares the snapshots of one that has to go.
    cutting ||= total > cap && bytes > 0 && lastUsed < newest;
    if (cutting && lastUsed < newest) votes.push({ session: id, vote: "drop", reason });
  }
  return votes;
}

export default definePlugin({
  name: "retention-size",
  setup(app): void {
    app.addRetentionPolicy({ name: "size", review });
  },
});

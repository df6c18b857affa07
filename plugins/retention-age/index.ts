import { definePlugin, plural, t } from "timeloom/plugin";

const DAY_MS = 24 * 60 * 60 * 1000;

export default definePlugin({
  name: "retention-age",
  setup(app): void {
    app.addRetentionPolicy({
      name: "age",
      review: ({ now, sessions, limits: { days } }) => {
        const reason = t(`unused for over ${plural(days, "day")}`, `超过 ${days} 天未使用`);
        const stale = sessions.filter(({ lastUsed }) => now - lastUsed > days * DAY_MS);
        return stale.map(({ id }) => ({ session: id, vote: "drop", reason }));
      },
    });
  },
});

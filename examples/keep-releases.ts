import { definePlugin } from "timeloom/plugin";

/** A retention policy: a session with "release" in its name keeps its snapshots, however old it is. */
export default definePlugin<{ word: string }>({
  name: "keep-releases",
  options: { type: "object", properties: { word: { type: "string", default: "release" } } },
  setup(app, { word }) {
    app.addRetentionPolicy({
      name: "keep-releases",
      review: ({ sessions }) =>
        sessions
          .filter(({ name }) => name.includes(word))
          .map(({ id }) => ({ session: id, vote: "keep", reason: `its name holds "${word}"` })),
    });
  },
});

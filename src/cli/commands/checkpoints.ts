import type { Runner } from "../../core/agent/runner.ts";
import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import { inBatches } from "../../core/timeline/batches.ts";
import { bytesOf } from "../../core/timeline/change-set.ts";
import { pointName, statLine } from "../../core/timeline/describe.ts";
import { totalOf } from "../../core/timeline/diffs.ts";
import type { FileStat, Point, PromptPoint } from "../../core/timeline/types.ts";
import type { DefineCommand } from "../context.ts";
import { addSessionFlags, type SessionFlags, viewSession } from "../moves.ts";
import { plainText } from "../plain-text.ts";

interface Listed {
  point: Point;
  /** The prompt that it is, or is a step of. */
  prompt: PromptPoint | undefined;
  /** Undefined if its list of changes has expired. */
  stats: FileStat[] | undefined;
}

async function listed({ timeline }: Runner, withSteps: boolean): Promise<Listed[]> {
  const points = [...timeline.points(), ...(withSteps ? timeline.abandoned() : [])];
  const entries = points.flatMap((point): Omit<Listed, "stats">[] => {
    if (point.kind !== "prompt") return withSteps ? [{ point, prompt: undefined }] : [];
    return [point, ...(withSteps ? point.steps : [])].map((each) => ({ point: each, prompt: point }));
  });
  const changed = await Promise.all(
    entries.map(async (entry) => {
      const changes = await timeline.changes(entry.point).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
      });
      return { entry, changes };
    }),
  );
  const measured = inBatches(
    changed,
    async ({ entry, changes }) => ({
      ...entry,
      stats: changes ? await timeline.measure(changes, Infinity) : undefined,
    }),
    ({ changes }) => changes?.reduce((sum, change) => sum + bytesOf(change), 0) ?? 0,
  );
  return Array.fromAsync(measured);
}

function toJson({ session }: Runner, { point, prompt, stats = [] }: Listed): object {
  const node = prompt && session.nodes.get(prompt.id);
  const { added, removed } = totalOf(stats);
  return {
    id: point.id,
    kind: point.kind,
    prompt: node?.kind === "prompt" ? node.body.text : null,
    files: stats.map(({ path }) => path),
    added,
    removed,
    at: new Date(point.at).toISOString(),
    ...(point.kind === "prompt" ? { number: point.number } : { title: point.title }),
    ...(point.kind === "step" && { tool: point.tool, checkpoint: prompt?.id }),
  };
}

function toLine({ point, stats }: Listed): string {
  const counts = stats ? plainText([statLine(totalOf(stats))]) : t("expired", "已过期");
  return `${point.id}  ${point.kind === "step" ? "  " : ""}${pointName(point)}${counts && `  (${counts})`}`;
}

const checkpoints: DefineCommand = (command, cli) => {
  addSessionFlags(command)
    .description(t("list a session's checkpoints, oldest first", "列出会话的检查点，从旧到新"))
    .option(
      "--steps",
      t("add tool steps, bookmarks, merges and abandoned paths", "同时列出工具步骤、书签、合并和已离开的路径"),
    )
    .action((flags: SessionFlags & { steps?: boolean }) =>
      viewSession(cli, flags, async (runner) => {
        const entries = await listed(runner, flags.steps === true);
        if (flags.json) cli.printJson(entries.map((entry) => toJson(runner, entry)));
        else cli.print(entries.map(toLine).join("\n") || t("There are no checkpoints yet.", "还没有检查点。"));
      }),
    );
};

export default checkpoints;

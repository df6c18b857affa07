import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { describeError, hasCode, UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { isAlive, processStamp } from "../lock.ts";
import { parseJson } from "../session/log-format.ts";
import { folderKey } from "../snapshot/paths.ts";

const Running = v.object({
  id: v.string(),
  at: v.number(),
  session: v.string(),
  process: v.string(),
  /** Absent for a file tool. */
  command: v.optional(v.string()),
});
export type Running = v.InferOutput<typeof Running>;

/**
 * The steps that are under way in one folder, in any process: a file for each, until its end is logged. A line end in
 * the file says that the step has stopped, and the file's time says when.
 */
export class RunningSteps {
  readonly #dir: string;

  constructor(dataDir: string, folder: string) {
    this.#dir = join(dataDir, "activity", folderKey(folder));
  }

  fileOf(id: string): string {
    return join(this.#dir, encodeURIComponent(`step-${id}`));
  }

  begin(step: Omit<Running, "process">): void {
    try {
      mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
      writeFileSync(this.fileOf(step.id), JSON.stringify({ ...step, process: processStamp() }), { mode: 0o600 });
    } catch (error) {
      const cause = describeError(error);
      throw new UserError(
        t(`It was not run, because its checkpoint failed: ${cause}`, `检查点创建失败，未运行：${cause}`),
        t(
          `Make sure that ${this.#dir} has free space and can be written to.`,
          `请确认 ${this.#dir} 可写且有剩余空间。`,
        ),
      );
    }
  }

  /** For a step whose end cannot be logged yet. */
  stop(id: string): void {
    try {
      appendFileSync(this.fileOf(id), "\n", { mode: 0o600 });
    } catch (error) {
      // The disk's trouble is what kept the end from being logged, and has been reported.
      if (!hasCode(error, "ENOSPC", "EDQUOT", "EROFS", "EACCES", "ENOENT")) throw error;
    }
  }

  remove(id: string): void {
    rmSync(this.fileOf(id), { force: true });
  }

  /** What is known of a step that was left without an end. */
  left(id: string): { command: string | undefined; stoppedAt: number | undefined } {
    const { step, stopped } = read(this.fileOf(id));
    return { command: step?.command, stoppedAt: stopped ? statSync(this.fileOf(id)).mtimeMs : undefined };
  }

  list(): Running[] {
    return (unlessMissing(() => readdirSync(this.#dir)) ?? []).flatMap((name) => {
      const { step, stopped } = read(join(this.#dir, name));
      return step && !stopped && isAlive(step.process) ? [step] : [];
    });
  }
}

function read(file: string): { step: Running | undefined; stopped: boolean } {
  const text = unlessMissing(() => readFileSync(file, "utf8")) ?? "";
  const parsed = v.safeParse(Running, parseJson(text));
  return { step: parsed.success ? parsed.output : undefined, stopped: text.endsWith("\n") };
}

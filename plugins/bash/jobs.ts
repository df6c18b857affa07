import { BoundedText, describeError, oneLine, type Scope, ToolError } from "timeloom/plugin";
import { describeEnd, MAX_RESULT_LENGTH } from "./result.ts";

const MAX_RUNNING = 32;

/** A command that runs in the background. */
export class Job {
  readonly id: string;
  readonly command: string;
  readonly #stopper = new AbortController();
  readonly #finished: Promise<void>;
  #unread = new BoundedText(MAX_RESULT_LENGTH);
  #end: string | undefined;

  constructor(id: string, command: string, scope: Scope) {
    this.id = id;
    this.command = command;
    this.#finished = this.#run(scope).catch((error) => scope.notify(describeError(error), "error"));
  }

  get running(): boolean {
    return this.#end === undefined;
  }

  /** Its state, and the output that no earlier report has given. */
  report(): string {
    const output = this.#unread.toString().trimEnd();
    this.#unread = new BoundedText(MAX_RESULT_LENGTH);
    return `${output || "(No new output.)"}\n${this.#end ?? "Still running."}`;
  }

  stop(): Promise<void> {
    this.#stopper.abort();
    return this.#finished;
  }

  async #run(scope: Scope): Promise<void> {
    const endTracking = scope.timeline.background(oneLine(this.command));
    const { signal } = this.#stopper;
    const onOutput = (text: string): void => this.#unread.add(text);
    this.#end = await scope.exec(this.command, { signal, onOutput, maxOutput: 2 }).then(describeEnd, describeError);
    endTracking();
    scope.ui?.refresh();
    if (!signal.aborted) scope.note(`The background command ${this.id} has ended. ${this.#end}`, { source: "bash" });
  }
}

/** One session's background commands. */
export class Jobs {
  readonly #scope: Scope;
  readonly #jobs = new Map<string, Job>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  get running(): Job[] {
    return [...this.#jobs.values()].filter((job) => job.running);
  }

  start(command: string): Job {
    if (this.running.length >= MAX_RUNNING) {
      throw new ToolError({
        en: `${MAX_RUNNING} commands are already running in the background. Stop one with KillShell.`,
        zh: `已有 ${MAX_RUNNING} 个命令在后台运行，需要先停止一个。`,
      });
    }
    const job = new Job(`bash_${this.#jobs.size + 1}`, command, this.#scope);
    this.#jobs.set(job.id, job);
    return job;
  }

  get(id: string): Job {
    const job = this.#jobs.get(id);
    if (!job)
      throw new ToolError({
        en: `There is no background command ${id}. They end when their session is closed.`,
        zh: `没有后台命令 ${id}。会话关闭时，后台命令随之结束。`,
      });
    return job;
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#jobs.values()].map((job) => job.stop()));
  }
}

import type { Runner } from "../../core/agent/runner.ts";
import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Approval, ApprovalAnswer } from "../../core/permissions/types.ts";
import type { Content, Question, SessionUi, View } from "../../core/plugins/ui-api.ts";
import type { UiHost } from "../host.ts";
import { type Dialog, Stacked } from "./dialog/dialog.ts";
import { Guard } from "./dialog/guard.ts";
import { Progress, waitingNotice } from "./dialog/strips.ts";

export interface ShownDialog extends Pick<Dialog, "placement" | "height"> {
  component: Dialog;
  /** The draft has the keys first, and the caret. */
  passive: boolean;
}

interface Entry {
  /** Pages stack and questions queue. An `unasked` question waits for whatever the user has opened. */
  kind: "page" | "question" | "unasked" | "progress";
  dialog: Dialog;
  cancel(): void;
}

type Finish<T> = (answer: T | undefined) => void;
type DialogMethods = "show" | "browse" | "select" | "selectMany" | "input" | "approve" | "progress";

/** The dialogs of one session, of which one is shown at a time. */
export class Dialogs implements Pick<SessionUi, DialogMethods> {
  readonly #host: UiHost;
  readonly #scope: Runner;
  #entries: Entry[] = [];
  #shown: Dialog | undefined;
  #disposed = false;

  constructor(host: UiHost, scope: Runner) {
    this.#host = host;
    this.#scope = scope;
  }

  get current(): ShownDialog | undefined {
    const component = this.#shown;
    if (!component) return undefined;
    return {
      component,
      placement: component.placement,
      passive: component instanceof Guard && component.passive,
      height: (width, max) => component.height(width, max),
    };
  }

  /** The agent waits for an answer. */
  get waiting(): boolean {
    return this.#entries.some(({ dialog }) => dialog instanceof Guard);
  }

  refresh(): void {
    for (const { dialog } of this.#entries) dialog.refresh?.();
  }

  dispose(): void {
    this.#disposed = true;
    for (const entry of this.#entries) entry.cancel();
  }

  async show(title: string, content: Content): Promise<void> {
    const { Page } = await import("./dialog/page.ts");
    await this.#open<never>("page", (finish) => new Page(this.#host, title, content, () => finish(undefined)));
  }

  async browse<T>(wanted: View<T> | string, search = ""): Promise<void> {
    const view: View | undefined =
      typeof wanted === "string" ? this.#host.views().find(({ id }) => id === wanted) : wanted;
    if (!view) throw new UserError(t(`There is no view named ${wanted}.`, `没有名为 ${wanted} 的视图。`));
    const { browsePage } = await import("./browse/browse-page.ts");
    await this.#open<never>("page", (finish) =>
      browsePage(this.#host, this.#scope, view, search, () => finish(undefined)),
    );
  }

  async select<T>(question: Question<T>): Promise<T | undefined> {
    const { chooseOne } = await import("./dialog/select.ts");
    const kind = question.signal ? "unasked" : "question";
    return this.#open<T>(kind, (finish) => chooseOne(this.#host, question, finish), question.signal);
  }

  async selectMany<T>(question: Question<T> & { ticked?: boolean }): Promise<T[] | undefined> {
    const { chooseMany } = await import("./dialog/select.ts");
    const kind = question.signal ? "unasked" : "question";
    return this.#open<T[]>(kind, (finish) => chooseMany(this.#host, question, finish), question.signal);
  }

  async input(question: Parameters<SessionUi["input"]>[0]): Promise<string | undefined> {
    const { InputDialog } = await import("./dialog/input.ts");
    const answer = await this.#open<string>("question", (finish) => new InputDialog(question, finish), question.signal);
    return answer === undefined || question.secret || question.takesKeys ? answer : this.#scope.clean(answer);
  }

  async approve(approval: Approval, signal: AbortSignal): Promise<ApprovalAnswer> {
    const { ApprovalDialog } = await import("./dialog/approval.ts");
    const create = (finish: Finish<ApprovalAnswer>): Dialog => new ApprovalDialog(this.#host, approval, finish);
    return (await this.#open("unasked", create, signal)) ?? { allow: "no" };
  }

  async progress<T>(label: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const dialog = new Progress(this.#host, this.#scope, label, controller);
    const entry: Entry = { kind: "progress", dialog, cancel: () => controller.abort() };
    this.#arrange([...this.#entries, entry]);
    try {
      return await work(controller.signal);
    } finally {
      this.#remove(entry);
    }
  }

  #open<T>(kind: Entry["kind"], create: (finish: Finish<T>) => Dialog, signal?: AbortSignal): Promise<T | undefined> {
    if (this.#disposed || signal?.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const cancel = (): void => finish(undefined);
      const finish: Finish<T> = (answer) => {
        signal?.removeEventListener("abort", cancel);
        this.#remove(entry);
        resolve(answer);
      };
      const dialog = create(finish);
      const entry: Entry = {
        kind,
        dialog: kind === "unasked" ? new Guard(this.#host, this.#scope, dialog) : dialog,
        cancel,
      };
      signal?.addEventListener("abort", cancel);
      this.#arrange([...this.#entries, entry]);
      this.#host.hurry();
    });
  }

  #remove(entry: Entry): void {
    entry.dialog.dispose?.();
    this.#arrange(this.#entries.filter((other) => other !== entry));
  }

  #arrange(entries: Entry[]): void {
    this.#entries = entries;
    const pageAt = entries.findLastIndex(({ kind }) => kind === "page");
    const page = entries[pageAt];
    const above = entries.slice(pageAt + 1);
    const unasked = entries.find(({ kind }) => kind === "unasked");
    const progress = above.findLast(({ kind }) => kind === "progress");
    const front = above.find(({ kind }) => kind === "question") ?? (page ? (progress ?? page) : (unasked ?? progress));
    for (const { dialog } of entries) if (dialog instanceof Guard && dialog !== front?.dialog) dialog.reset();

    let shown = front?.dialog;
    if (shown && page?.dialog.placement === "screen" && front !== page && shown.placement === "pane") {
      shown = new Stacked(page.dialog, shown, "lower");
    }
    if (shown && unasked && front !== unasked) {
      const notice = waitingNotice(this.#host, () => this.#raise(unasked));
      shown = new Stacked(shown, notice, "upper");
    }
    this.#shown = shown;
    this.#host.redraw();
  }

  /** Puts a question that waits in front of what the user has opened, as if it were a page of theirs. */
  #raise(entry: Entry): void {
    entry.kind = "page";
    this.#arrange([...this.#entries.filter((other) => other !== entry), entry]);
    if (entry.dialog instanceof Guard) entry.dialog.claim();
  }
}

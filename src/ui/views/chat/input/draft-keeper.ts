import type { Runner } from "../../../../core/agent/runner.ts";
import { describeError } from "../../../../core/errors.ts";
import { t } from "../../../../core/i18n.ts";
import { type Draft, plainDraft } from "../../../widgets/editor/draft.ts";
import { DraftFile } from "./draft-file.ts";
import { History } from "./history.ts";

/** A crash loses at most this much typing. */
const SAVE_AFTER_MS = 200;

/** Sees to it that typed text is not lost: the draft is on disk, and what leaves the input is in the history. */
export class DraftKeeper {
  readonly history: History;
  readonly #scope: Runner;
  readonly #file: DraftFile;
  #draft = plainDraft("");
  #timer: NodeJS.Timeout | undefined;
  #failed = false;

  constructor(scope: Runner) {
    this.#scope = scope;
    this.history = new History(scope.project.dataDir);
    // A read-only view must not touch the draft of the process that writes the session.
    this.#file = new DraftFile(scope.project.dataDir, scope.session.readOnly ? `${scope.id}-view` : scope.id);
  }

  /** This session's draft from last time. One that a crash left behind may be anyone's, so it is only offered. */
  recover(): Draft {
    this.#onDisk(() => {
      this.#draft = this.#file.read() ?? this.#draft;
      if (!this.#file.clearOrphans((draft) => this.history.add(draft))) return;
      const offer = t(
        "An unsent draft was recovered. Press Up to get it back.",
        "已找回一份未发送的草稿，按上方向键即可取回。",
      );
      queueMicrotask(() => this.#scope.notify(offer));
    });
    return this.#draft;
  }

  save(draft: Draft): void {
    this.#draft = draft;
    // Sent text must not come back as a draft, so an empty input is saved without the wait.
    if (!draft.text) this.#stopTimer();
    this.#timer ??= setTimeout(() => this.#write(), draft.text ? SAVE_AFTER_MS : 0);
  }

  remember(draft: Draft): void {
    if (draft.text.trim()) this.#onDisk(() => this.history.add(this.#withoutKeys(draft)));
  }

  /** A session without a log cannot be opened again, so its draft is offered at the next launch. */
  close(): void {
    this.remember(this.#draft);
    this.#write(this.#scope.session.saved ? "session" : "nobody");
  }

  #write(owner?: "session" | "nobody"): void {
    this.#stopTimer();
    this.#onDisk(() => this.#file.write(this.#withoutKeys(this.#draft), owner));
  }

  #withoutKeys(draft: Draft): Draft {
    const text = this.#scope.clean(draft.text);
    return text === draft.text ? draft : plainDraft(text);
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** A full disk must not stop the typing, nor be reported at every key. */
  #onDisk(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.#failed) return;
      this.#failed = true;
      const reason = describeError(error);
      const message = t(`Drafts and history cannot be saved: ${reason}`, `无法保存草稿和输入历史：${reason}`);
      queueMicrotask(() => this.#scope.notify(message, "warning"));
    }
  }
}

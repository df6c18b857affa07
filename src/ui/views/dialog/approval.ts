import { describeError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import { parseRule } from "../../../core/permissions/rule.ts";
import type { Approval, ApprovalAnswer } from "../../../core/permissions/types.ts";
import type { Content, RichLine, Row } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { List } from "../../widgets/list/list.ts";
import type { Dialog } from "./dialog.ts";
import { InputDialog, type InputQuestion } from "./input.ts";
import { ListDialog } from "./list-dialog.ts";

type Answer = "once" | "session" | "always" | "explain" | "refuse";

/** All that the call would do: its diff, or else its command and every other argument. */
function subject({ diff, access, input }: Approval): Content {
  if (diff) return { diff };
  const command = access?.kind === "command" ? access.command : undefined;
  const others = Object.entries(input)
    .filter(([, value]) => value !== command)
    .map(([name, value]): RichLine => {
      const text = typeof value === "string" ? value : JSON.stringify(value, undefined, 2);
      return [{ text: `${name}: `, tone: "muted" }, command === undefined ? text : { text, tone: "muted" }];
    });
  if (command === undefined) return others;
  const line: RichLine = [
    { text: "$ ", tone: "accent" },
    { text: command, bold: true },
  ];
  return [line, ...others];
}

function answers(rules: readonly string[]): Row<Answer>[] {
  const row = (value: Answer, label: string, detail = ""): Row<Answer> => ({ id: value, value, label, detail });
  const lasting = [
    row("session", t("Yes, for this session", "允许，本会话内不再询问"), rules.join(", ")),
    row("always", t("Yes, always…", "始终允许…"), t("edit the rule first", "先编辑规则")),
  ];
  return [
    row("once", t("Yes, once", "允许一次")),
    // No rule can answer for a call that an ask rule or a guard brought here.
    ...(rules.length > 0 ? lasting : []),
    row("explain", t("No, and say what to do instead…", "拒绝，并说明该怎么做…")),
    row("refuse", t("No, and stop", "拒绝并停止")),
  ];
}

/** An answer keeps its number when others are left out, so that a habit cannot pick the wrong one. */
const NUMBERS: Record<Answer, string> = { once: "1", session: "2", always: "3", explain: "4", refuse: "5" };

function rulesIn(text: string): string[] {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => parseRule(line).text);
}

function mistakeIn(text: string): string | undefined {
  try {
    return rulesIn(text).length > 0 ? undefined : t("Give at least one rule.", "请至少填写一条规则。");
  } catch (error) {
    return describeError(error);
  }
}

/** Asks whether a tool call may run. Two of the answers lead on to a text field. */
export class ApprovalDialog implements Dialog {
  readonly #question: Dialog;
  readonly #rules: string[];
  readonly #finish: (answer: ApprovalAnswer) => void;
  #step: Dialog;

  constructor(host: UiHost, approval: Approval, finish: (answer: ApprovalAnswer) => void) {
    this.#rules = approval.verdict.suggestions ?? [];
    this.#finish = finish;
    const rows = answers(this.#rules);
    const list = new List<Answer>({
      activate: ({ value }) => this.#answer(value),
      prefix: ({ value }) => [span(`${NUMBERS[value]} `, "key")],
    });
    list.setRows(rows);
    const actions = Object.fromEntries(rows.map(({ value }) => [`approval.${value}`, () => this.#answer(value)]));
    this.#question = new ListDialog(host, {
      title: [
        span(`${glyphs.waiting} `, "warning"),
        span(t(`Allow ${approval.tool}?`, `允许 ${approval.tool}？`), "heading"),
        span(approval.access?.kind === "command" ? "" : ` ${approval.title}`),
      ],
      placement: "pane",
      border: "warning",
      body: subject(approval),
      note: [span(approval.verdict.reason, "muted")],
      list,
      letters: false,
      layers: () => [{ context: "approval", actions }],
      accept: () => list.selected && this.#answer(list.selected.value),
      cancel: () => this.#answer("refuse"),
    });
    this.#step = this.#question;
  }

  get placement(): Dialog["placement"] {
    return this.#step.placement;
  }

  height(width: number, max: number): number {
    return this.#step.height(width, max);
  }

  render(width: number, height: number, focused: boolean): Drawing {
    return this.#step.render(width, height, focused);
  }

  layers(): readonly KeyLayer[] {
    return this.#step.layers();
  }

  mouse(event: MouseEvent): void {
    this.#step.mouse?.(event);
  }

  #answer(answer: Answer): void {
    if (answer === "once") this.#finish({ allow: "once" });
    else if (answer === "session") this.#finish({ allow: "session", rules: this.#rules });
    else if (answer === "refuse") this.#finish({ allow: "no" });
    else if (answer === "explain") {
      const title = t("What should the agent do instead?", "智能体应该怎么做？");
      this.#ask({ title, multiline: true }, (text) => ({ allow: "no", ...(text.trim() && { reason: text.trim() }) }));
    } else {
      const question = {
        title: t("Always allow", "始终允许"),
        help: t(
          "One rule a line; * stands for any text. They are saved for this project.",
          "每行一条规则，* 代表任意文本。规则会保存在本项目中。",
        ),
        initial: this.#rules.join("\n"),
        multiline: true,
        check: mistakeIn,
      };
      this.#ask(question, (text) => ({ allow: "always", rules: rulesIn(text) }));
    }
  }

  /** Cancelling the field goes back to the answers. */
  #ask(question: InputQuestion, toAnswer: (text: string) => ApprovalAnswer): void {
    this.#step = new InputDialog(question, (text) => {
      if (text === undefined) this.#step = this.#question;
      else this.#finish(toAnswer(text));
    });
  }
}

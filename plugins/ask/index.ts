import { definePlugin, type SessionUi, t } from "timeloom/plugin";

interface Question {
  question: string;
  header?: string;
  options: { label: string; description?: string }[];
  multiSelect?: boolean;
}

const OTHER = -1;

const QUESTION_SCHEMA = {
  type: "object",
  properties: {
    question: { type: "string", minLength: 1 },
    header: { type: "string", description: "Its topic, in a word or two." },
    options: {
      type: "array",
      minItems: 2,
      maxItems: 8,
      items: {
        type: "object",
        properties: { label: { type: "string", minLength: 1 }, description: { type: "string" } },
        required: ["label"],
      },
    },
    multiSelect: { type: "boolean", description: "Several options may be chosen." },
  },
  required: ["question", "options"],
};

/** Undefined if the user closed the question. */
async function answerTo(asked: Question, ui: SessionUi, signal: AbortSignal): Promise<string | undefined> {
  const choices = [
    ...asked.options.map(({ label, description }, value) => ({
      value,
      label: [label, { text: description ? `  ${description}` : "", tone: "muted" as const }],
    })),
    { value: OTHER, label: t("Something else…", "其他…") },
  ];
  const question = {
    title: asked.header || t("Question", "问题"),
    body: { markdown: asked.question },
    choices,
    signal,
  };
  const picked = asked.multiSelect ? await ui.selectMany(question) : await ui.select(question);
  if (picked === undefined) return undefined;
  const indexes = [picked].flat();
  const labels = indexes.flatMap((index) => asked.options[index]?.label ?? []);
  if (!indexes.includes(OTHER)) return labels.join(", ") || "None of these.";
  const typed = await ui.input({ title: asked.question, signal });
  return typed === undefined ? answerTo(asked, ui, signal) : [...labels, typed].join(", ");
}

export default definePlugin({
  name: "ask",
  setup(app) {
    app.addTool<{ questions: Question[] }>({
      name: "AskUserQuestion",
      description: `Asks the user up to four multiple-choice questions. Use it when a decision is theirs and the project does not settle it.
Put the option that you recommend first. They can always type an answer of their own, so add no option for that.`,
      inputSchema: {
        type: "object",
        properties: { questions: { type: "array", minItems: 1, maxItems: 4, items: QUESTION_SCHEMA } },
        required: ["questions"],
      },
      effect: "read",
      title: ({ questions }) => questions.map(({ header, question }) => header || question).join(", "),
      async run({ questions }, scope, call): Promise<string> {
        if (!app.ui) throw new Error("Nobody can answer in a headless run. Choose yourself, and say what you assumed.");
        const answers: string[] = [];
        for (const asked of questions) {
          const answer = await scope.ask((ui, signal) => answerTo(asked, ui, signal), call.signal);
          answers.push(`${asked.question}\n→ ${answer ?? "(The user closed the question without answering.)"}`);
          if (answer === undefined) break;
        }
        return answers.join("\n\n");
      },
    });
  },
});

import { definePlugin, type RichLine, type Scope, t } from "timeloom/plugin";
import * as v from "valibot";

const STATUSES = ["pending", "in_progress", "completed"] as const;
const Todos = v.array(
  v.object({ content: v.string(), status: v.picklist(STATUSES), activeForm: v.optional(v.string()) }),
);
type Todo = v.InferOutput<typeof Todos>[number];

const KEY = "todos";
const MAX_TODOS = 200;

function todosIn(value: unknown): Todo[] {
  return v.is(Todos, value) ? value : [];
}

function todoLine({ content, status, activeForm }: Todo): RichLine {
  if (status === "completed") return [{ text: `[x] ${content}`, tone: "muted" }];
  return status === "pending"
    ? `[ ] ${content}`
    : [{ text: `[>] ${activeForm || content}`, tone: "accent", bold: true }];
}

function progress(todos: readonly Todo[]): string {
  return `${todos.filter(({ status }) => status === "completed").length}/${todos.length}`;
}

/** The list while there is still work on it. */
function openTodos(scope: Scope): Todo[] {
  const todos = todosIn(scope.getState(KEY));
  return todos.some(({ status }) => status !== "completed") ? todos : [];
}

export default definePlugin({
  name: "todo",
  setup(app) {
    app.addTool<{ todos: Todo[] }>({
      name: "TodoWrite",
      description: `Replaces your todo list, which the user sees beside the conversation. Use it for work of three or more steps.
Keep one item in_progress, and mark each one completed as soon as it is really done.`,
      inputSchema: {
        type: "object",
        properties: {
          todos: {
            type: "array",
            maxItems: MAX_TODOS,
            items: {
              type: "object",
              properties: {
                content: { type: "string", minLength: 1, description: 'As an order: "Run the tests".' },
                status: { type: "string", enum: [...STATUSES] },
                activeForm: { type: "string", description: 'While it is going on: "Running the tests".' },
              },
              required: ["content", "status"],
            },
          },
        },
        required: ["todos"],
      },
      effect: "read",
      title: ({ todos }) => progress(todos),
      run({ todos }, scope): string {
        scope.setState(KEY, todos);
        return `The list is saved, with ${progress(todos)} done.`;
      },
    });
    app.hooks.compacted.tap((_, scope) => {
      const todos = openTodos(scope);
      if (todos.length > 0) scope.note(`Your todo list: ${JSON.stringify(todos)}`, { source: "todo", quiet: true });
    });
    app.addCommand({
      id: "todos",
      title: { en: "Show the todo list", zh: "查看待办事项" },
      immediate: true,
      run(_, scope): string | RichLine[] {
        const todos = todosIn(scope.getState(KEY));
        return todos.length > 0 ? todos.map(todoLine) : t("The todo list is empty.", "暂无待办事项。");
      },
    });
    app.ui?.addView<Todo>({
      id: "todo",
      title: { en: "Todos", zh: "待办" },
      side: "right",
      rows: (scope) =>
        openTodos(scope).map((todo, index) => ({ id: String(index), value: todo, label: todoLine(todo) })),
    });
    app.ui?.addToolRenderer({ tool: "TodoWrite", render: ({ input }) => todosIn(input.todos).map(todoLine) });
  },
});

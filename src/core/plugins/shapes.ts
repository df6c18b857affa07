import * as v from "valibot";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { Command, CommandOutput } from "./command.ts";
import type { Row, StatusItem, View } from "./ui-api.ts";

// Users' plugins run without a type check. A wrong guess at a shape is named here, before it can break the screen.

const Name = v.pipe(v.string(), v.nonEmpty());
const Label = v.union([v.string(), v.object({ en: v.string(), zh: v.string() })]);
const Run = v.function();
const RichLine = v.union([v.string(), v.array(v.union([v.string(), v.object({ text: v.string() })]))]);
const Output = v.nullish(
  v.union([v.string(), v.array(RichLine), v.object({ markdown: v.string() }), v.object({ diff: v.string() })]),
);
const RowShape: v.GenericSchema = v.object({
  id: v.string(),
  label: RichLine,
  detail: v.optional(RichLine),
  children: v.optional(v.array(v.lazy(() => RowShape))),
});

/** For each function, what it takes and how that is written. */
const ARGUMENTS = {
  addTool: [
    v.object({
      // The API would reject every request, and a tool without a known effect could skip its checkpoint.
      name: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
      description: v.string(),
      inputSchema: v.object({
        type: v.literal("object"),
        properties: v.optional(v.record(v.pipe(v.string(), v.regex(/^[\w.-]{1,64}$/)), v.unknown())),
      }),
      effect: v.picklist(["read", "write", "exec"]),
      run: Run,
    }),
    '{ name: "Ascii_name-1", description, inputSchema: { type: "object", … }, effect: "read" | "write" | "exec", run(input, scope) }',
  ],
  addCommand: [
    v.object({
      id: v.pipe(v.string(), v.regex(/^[^\s/]+$/)),
      title: Label,
      aliases: v.optional(v.array(Name)),
      usage: v.optional(v.string()),
      run: Run,
    }),
    '{ id: "hello", title: "Say hello", run(args, scope) }',
  ],
  addCompactor: [v.object({ name: Name, compact: Run }), "{ name, compact({ messages }, scope) }"],
  addRetentionPolicy: [v.object({ name: Name, review: Run }), "{ name, review({ sessions, now }) }"],
  addProvider: [v.object({ stream: Run }), "{ stream(request, options), … }"],
  bindKey: [
    v.object({ keys: Name, command: Name, context: v.optional(Name) }),
    '{ keys: "alt+o", command: "hello", context: "chat" }',
  ],
  addStatusItem: [v.object({ id: Name, render: Run }), "{ id, render(scope) }"],
  addView: [
    v.object({
      id: Name,
      title: Label,
      side: v.optional(v.picklist(["left", "right"])),
      rows: Run,
      actions: v.optional(v.array(v.object({ id: Name, title: Label, keys: Name, run: Run }))),
    }),
    '{ id, title, side: "left" | "right", rows(scope), actions?: [{ id, title, keys, run(value, scope) }] }',
  ],
  addToolRenderer: [v.object({ tool: Name, render: Run }), "{ tool, render({ input, result, expanded }) }"],
} satisfies Record<string, [v.GenericSchema, string]>;

export type AddFunction = keyof typeof ARGUMENTS;

export function checkArgument(name: AddFunction, given: unknown): void {
  const [schema, form] = ARGUMENTS[name];
  const [issue] = v.safeParse(schema, given).issues ?? [];
  if (!issue) return;
  const key = v.getDotPath(issue);
  throw new UserError(
    key
      ? t(`${name}: "${key}" is missing or not valid.`, `${name}：“${key}”缺失或无效。`)
      : t(`${name} takes one object.`, `${name} 的参数应为一个对象。`),
    t(`Write: ${name}(${form})`, `请写成：${name}(${form})`),
  );
}

function mustReturn(from: string, form: string): string {
  return t(`${from} must return ${form}`, `${from} 应返回 ${form}`);
}

function checkResult(schema: v.GenericSchema, result: unknown, from: string, form: string): void {
  if (!v.is(schema, result)) throw new UserError(mustReturn(from, form));
}

/** `run: (_, scope) => scope.prompt(…)` returns one of these without meaning to. */
const TurnResult = v.object({ ended: v.string(), requests: v.number() });

export function checkedCommand(command: Command): Command {
  return {
    ...command,
    async run(args, scope): Promise<CommandOutput> {
      const output = await command.run(args, scope);
      if (v.is(TurnResult, output)) return undefined;
      checkResult(Output, output, `/${command.id}: run()`, "string | string[] | { markdown } | { diff } | undefined");
      return output ?? undefined;
    },
  };
}

/** The status line may have no room for an error, so a wrong result is reported, once. */
export function checkedStatusItem(item: StatusItem, report: (message: string) => void): StatusItem {
  let reported = false;
  return {
    ...item,
    render(scope): ReturnType<StatusItem["render"]> {
      const line = item.render(scope);
      if (!line || v.is(RichLine, line)) return line;
      const message = mustReturn(`${item.id}: render()`, "string | [{ text, tone }] | undefined");
      // This runs within a frame.
      if (!reported) queueMicrotask(() => report(message));
      reported = true;
      return undefined;
    },
  };
}

export function checkedView<T>(view: View<T>): View<T> {
  return {
    ...view,
    async *rows(scope, query): AsyncIterable<readonly Row<T>[]> {
      const given = await view.rows(scope, query);
      const isStream = typeof given === "object" && given !== null && Symbol.asyncIterator in given;
      for await (const rows of isStream ? given : [given]) {
        checkResult(v.array(RowShape), rows, "rows()", "[{ id: string, label: string, value }]");
        yield rows;
      }
    },
  };
}

import * as v from "valibot";
import { t } from "../i18n.ts";
import { didYouMean } from "./near-miss.ts";
import { type KeyPath, leaves, valueAt } from "./tree.ts";

export const MAX_MISTAKES = 5;

/** The part of `schema` that describes the value at `path`. Undefined if there is no such key. */
export function schemaAt(schema: unknown, path: KeyPath): unknown {
  const wrapped = valueAt(schema, ["wrapped"]);
  if (wrapped) return schemaAt(wrapped, path);
  const [key, ...rest] = path;
  if (key === undefined || valueAt(schema, ["type"]) === "unknown") return schema;
  return schemaAt(valueAt(schema, ["entries", key]) ?? valueAt(schema, ["item"]) ?? valueAt(schema, ["value"]), rest);
}

export function unknownKey(schema: v.GenericSchema, path: KeyPath): string {
  const hint = didYouMean(
    String(path.at(-1)),
    Object.keys(valueAt(schemaAt(schema, path.slice(0, -1)), ["entries"]) ?? {}),
  );
  return t(`unknown key "${path.join(".")}".${hint}`, `未知的设置项“${path.join(".")}”。${hint}`);
}

export interface Mistake {
  path: KeyPath;
  message: string;
}

const CHINESE_TYPES = new Map([
  ["boolean", "true 或 false"],
  ["string", "文本"],
  ["number", "数字"],
  ["integer", "整数"],
  ["url", "网址"],
  ["Array", "列表"],
  ["Object", "{ … }"],
]);

function expectation({ expected, type, message }: v.GenericIssue): string {
  if (expected === "!0") return t("some text", "非空文本");
  const wanted = expected ?? (type === "check" ? message : type);
  return t(wanted, CHINESE_TYPES.get(wanted) ?? wanted);
}

function describeIssue(schema: v.GenericSchema, issue: v.GenericIssue): Mistake {
  const path = (issue.path ?? []).map((item) => String(item.key)).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const key = path.join(".");
  if (issue.expected === "never") return { path, message: unknownKey(schema, path) };
  if (issue.input === undefined) return { path, message: t(`"${key}" is missing.`, `缺少“${key}”。`) };
  const wanted = expectation(issue);
  const choices = [...wanted.matchAll(/"(\w+)"/g)].flatMap(([, choice]) => choice ?? []);
  const hint = typeof issue.input === "string" ? didYouMean(issue.input, choices) : "";
  const found = JSON.stringify(issue.input).slice(0, 60);
  return {
    path,
    message: t(`"${key}" must be ${wanted}, not ${found}.${hint}`, `“${key}”应为 ${wanted}，而不是 ${found}。${hint}`),
  };
}

/** valibot takes a list for an object with numbers as keys. */
function misplacedLists(schema: v.GenericSchema, value: unknown): Mistake[] {
  return leaves(value, (path) => Array.isArray(valueAt(value, path)))
    .filter(({ path, value }) => Array.isArray(value) && valueAt(schemaAt(schema, path), ["expects"]) === "Object")
    .map(({ path }) => ({
      path,
      message: t(`"${path.join(".")}" must be { … }, not a list.`, `“${path.join(".")}”应为 { … }，而不是列表。`),
    }));
}

/** The first few ways in which `value` does not fit `schema`. */
export function findMistakes(schema: v.GenericSchema, value: unknown): Mistake[] {
  const lists = misplacedLists(schema, value);
  if (lists.length > 0) return lists.slice(0, MAX_MISTAKES);
  return (v.safeParse(schema, value).issues ?? []).slice(0, MAX_MISTAKES).map((issue) => describeIssue(schema, issue));
}

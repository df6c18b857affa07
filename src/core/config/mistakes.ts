import * as v from "valibot";
import { t } from "../i18n.ts";
import { didYouMean } from "./near-miss.ts";
import { type KeyPath, valueAt } from "./tree.ts";

/** The names that `schema` has below `path`, if they are fixed. */
function keysBelow(schema: unknown, path: KeyPath): string[] {
  const wrapped = valueAt(schema, ["wrapped"]);
  if (wrapped) return keysBelow(wrapped, path);
  const [key, ...rest] = path;
  if (key === undefined) return Object.keys(valueAt(schema, ["entries"]) ?? {});
  return keysBelow(valueAt(schema, ["entries", key]) ?? valueAt(schema, ["item"]) ?? valueAt(schema, ["value"]), rest);
}

export function unknownKey(schema: v.GenericSchema, path: KeyPath): string {
  const hint = didYouMean(String(path.at(-1)), keysBelow(schema, path.slice(0, -1)));
  return t(`unknown key "${path.join(".")}".${hint}`, `未知的设置项“${path.join(".")}”。${hint}`);
}

export interface Mistake {
  path: KeyPath;
  message: string;
}

function describeIssue(schema: v.GenericSchema, issue: v.GenericIssue): Mistake {
  const path = (issue.path ?? []).map((item) => String(item.key)).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const key = path.join(".");
  if (issue.expected === "never") return { path, message: unknownKey(schema, path) };
  if (issue.input === undefined) return { path, message: t(`"${key}" is missing.`, `缺少“${key}”。`) };
  const wanted = issue.expected === "!0" ? t("some text", "非空文本") : (issue.expected ?? issue.type);
  const choices = [...wanted.matchAll(/"(\w+)"/g)].flatMap(([, choice]) => choice ?? []);
  const hint = typeof issue.input === "string" ? didYouMean(issue.input, choices) : "";
  const found = JSON.stringify(issue.input).slice(0, 60);
  return {
    path,
    message: t(`"${key}" must be ${wanted}, not ${found}.${hint}`, `“${key}”应为 ${wanted}，而不是 ${found}。${hint}`),
  };
}

/** The first few ways in which `value` does not fit `schema`. */
export function findMistakes(schema: v.GenericSchema, value: unknown): Mistake[] {
  return (v.safeParse(schema, value).issues ?? []).slice(0, 5).map((issue) => describeIssue(schema, issue));
}

import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { valueAt } from "../config/tree.ts";

export interface SchemaFault {
  /** A JSON Pointer to the value, such as `#/files/0`. */
  location: string;
  message: string;
}

const validators = new WeakMap<object, Validator>();

/** Patterns written for other languages often escape what needs no escape, which Unicode mode refuses. */
function patternOf(source: string): RegExp {
  try {
    return new RegExp(source, "u");
  } catch {
    return new RegExp(source);
  }
}

/** The validator throws on draft 6 and on a mix of drafts, and servers send both. So only the root's draft counts. */
function validatorOf(schema: object): Validator {
  const declared = String(valueAt(schema, ["$schema"]));
  const undeclared = JSON.stringify(schema, (key, value) =>
    key === "$schema" && typeof value === "string" ? undefined : value,
  );
  return new Validator(JSON.parse(undeclared), {
    defaultDraft: declared.includes("draft-04") ? "4" : /draft-0[67]/.test(declared) ? "7" : "2020-12",
    retrievalURI: "timeloom:/schema",
    regExp: patternOf,
  });
}

/** The validator's own message does not say which values would do. */
function messageOf(validator: Validator, { keyword, error, absoluteKeywordLocation: rule }: OutputUnit): string {
  if (!rule || (keyword !== "enum" && keyword !== "const")) return error;
  const allowed = valueAt(validator.resolve(rule.slice(0, rule.lastIndexOf("/"))), [keyword]);
  return `Instance does not match ${keyword === "enum" ? "any of " : ""}${JSON.stringify(allowed)}.`;
}

/** How `value` breaks a JSON Schema, from the outermost place to the innermost. None if it fits. */
export function schemaFaults(schema: object, value: unknown): SchemaFault[] {
  const validator = validators.getOrInsertComputed(schema, validatorOf);
  return validator
    .validate(value)
    .errors.map((unit) => ({ location: unit.instanceLocation, message: messageOf(validator, unit) }));
}

import type { ErrorObject, ValidateFunction } from "ajv";
import { suggest } from "../base/usage-error.ts";
import { list } from "../base/words.ts";
import { type ConfigNode, keyName, type SyntaxFault } from "./node.ts";

const TYPE_WORDS: Record<string, string> = {
  array: "a list",
  boolean: "true, false",
  integer: "a whole number",
  number: "a number",
  object: "an object",
  string: "a string",
};

function explain(error: ErrorObject, node: ConfigNode): SyntaxFault {
  const { keyword, params, parentSchema, message } = error;
  const name = keyName(node.key) || "the top level";
  if (keyword === "additionalProperties") {
    const unknown = node.nearest(params.additionalProperty);
    const valid = Object.keys(parentSchema?.properties ?? {}).filter((key) => key !== "$schema");
    const hint = valid.length ? suggest(params.additionalProperty, valid) : "No key is allowed there.";
    return { at: unknown.place, message: `unknown key "${keyName(unknown.key)}". ${hint}` };
  }
  const at = node.place;
  if (keyword === "enum") {
    const allowed: string[] = params.allowedValues.map(String);
    const hint = allowed.includes(node.string ?? "")
      ? "Write it without quotes."
      : suggest(String(node.value), allowed);
    return { at, message: `${name} cannot be ${JSON.stringify(node.value)}. ${hint}` };
  }
  if (keyword === "type") {
    const types = [params.type].flat().map((type: string) => TYPE_WORDS[type] ?? type);
    const isQuoted = /^(?:\d+|true|false)$/.test(node.string ?? "") && /number|true/.test(types.join());
    const hint = isQuoted ? ", without quotes" : "";
    return { at, message: `${name} must be ${list(types.join(", ").split(", "), Infinity, "or")}${hint}.` };
  }
  if (keyword === "required") return { at, message: `${name} needs the key "${params.missingProperty}".` };
  if (keyword === "pattern" && parentSchema?.examples) {
    return { at, message: `${name} must look like "${parentSchema.examples[0]}".` };
  }
  return { at, message: `${name} ${message}.` };
}

/** Runs a compiled schema and puts each fault in words, at its place. */
export function checkSchema(validate: ValidateFunction, root: ConfigNode): SyntaxFault[] {
  if (validate(root.value)) return [];
  const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== "if");
  return errors.map((error) => {
    const keys = error.instancePath.split("/").slice(1);
    return explain(error, root.nearest(...keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))));
  });
}

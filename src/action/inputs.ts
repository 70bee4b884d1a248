import { getInput, getMultilineInput } from "@actions/core";
import { UsageError } from "../base/usage-error.ts";
import { quote } from "../base/words.ts";

export interface Inputs {
  paths: string[];
  agents: string[];
  config?: string;
  base?: string;
  maxWarnings: number;
  strict: boolean;
  comment: boolean;
  token: string;
}

function checked(name: string, pattern: RegExp, wanted: string): string {
  // action.yml names the variables with underscores, since a shell may drop one with a hyphen.
  const value = getInput(name.replace("-", "_"));
  if (value && !pattern.test(value)) throw new UsageError(`The input ${name} is ${quote(value)}. Give ${wanted}.`);
  return value;
}

function switchOf(name: string, byDefault: boolean): boolean {
  const value = checked(name, /^(?:true|false)$/i, "true or false");
  return value ? value.toLowerCase() === "true" : byDefault;
}

export function readInputs(): Inputs {
  return {
    paths: getMultilineInput("path").filter(Boolean),
    agents: getInput("agents").match(/[^\s,]+/g) ?? [],
    config: getInput("config") || undefined,
    base: checked("base", /^[^-+\s:*][^\s:*]*$/, "a branch, a tag or a commit") || undefined,
    maxWarnings: Number(checked("max-warnings", /^\d+$/, "a whole number, 0 or more") || Number.POSITIVE_INFINITY),
    strict: switchOf("strict", false),
    comment: switchOf("comment", true),
    token: getInput("github_token"),
  };
}

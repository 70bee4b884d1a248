import { expect } from "vitest";
import { type Files, lint, type Options } from "./memory.ts";

const OPTIONS: (keyof Options)[] = [
  "config",
  "user",
  "env",
  "tools",
  "git",
  "changed",
  "paths",
  "strict",
  "before",
  "agents",
  "model",
  "mode",
];

/** The findings for one row of a table. It fails a row that would pass without checking anything. */
export function findingsOfRow(files: Files, options: Options, mustBeSilent: boolean) {
  // Tests are not type-checked, so a misspelt key would otherwise be ignored.
  const unknownKeys = Object.keys(options).filter((key) => !OPTIONS.includes(key));
  expect(unknownKeys, "unknown keys in the row").toEqual([]);
  const { prompts, manifests, findings } = lint(files, options);
  if (mustBeSilent) expect(prompts.length + manifests.length, "agents and manifests found").toBeGreaterThan(0);
  return findings;
}

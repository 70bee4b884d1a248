import { describe, expect, test } from "vitest";
import { type Files, lint, type Options } from "./memory.ts";

interface Row extends Options {
  files: Files;
  /** All of the rule's findings, each as "path:line severity". A row without any must stay silent. */
  finds?: string[];
  /** Text that the first finding's message or help must hold. */
  says?: string[];
}

/** Tests are not type-checked, and a misspelt key would assert less without a word. */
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

/** Runs a rule's table of cases through the whole engine. */
export function ruleTable(id: string, rows: Record<string, Row>) {
  describe(id, () => {
    test.each(Object.entries(rows))("%s", (_, { files, finds = [], says = [], ...options }) => {
      expect(
        Object.keys(options).filter((key) => !OPTIONS.includes(key)),
        "unknown keys in the row",
      ).toEqual([]);
      const { prompts, manifests, findings: all } = lint(files, options);
      const findings = all.filter(({ rule }) => rule === id);
      if (finds.length === 0)
        expect(prompts.length + manifests.length, "agents and manifests found").toBeGreaterThan(0);
      expect(findings.map(({ path, line, severity }) => `${path}:${line} ${severity}`)).toEqual(finds);
      for (const text of says) expect(`${findings[0]?.message}\n${findings[0]?.help}`).toContain(text);
    });
  });
}

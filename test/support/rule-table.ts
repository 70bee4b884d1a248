import { describe, expect, test } from "vitest";
import type { Files, Options } from "./memory.ts";
import { findingsOfRow } from "./table-row.ts";

interface Row extends Options {
  files: Files;
  /** All of the rule's findings, each as "path:line severity". A row without any must stay silent. */
  finds?: string[];
  /** Text that the first finding's message or help must hold. */
  says?: string[];
}

/** Runs a rule's table of cases through the whole engine. */
export function ruleTable(id: string, rows: Record<string, Row>) {
  describe(id, () => {
    test.each(Object.entries(rows))("%s", (_, { files, finds = [], says = [], ...options }) => {
      const findings = findingsOfRow(files, options, finds.length === 0).filter(({ rule }) => rule === id);
      expect(findings.map(({ path, line, severity }) => `${path}:${line} ${severity}`)).toEqual(finds);
      for (const text of says) expect(`${findings[0]?.message}\n${findings[0]?.help}`).toContain(text);
    });
  });
}

import { expect, test } from "vitest";
import type { Files, Options } from "./memory.ts";
import { findingsOfRow } from "./table-row.ts";

interface Row extends Options {
  files: Files;
  /** Each as "path:line severity rule": every error and warning, and all findings of the rules named here. */
  finds: string[];
  /** Text that their messages or helps must hold. */
  says?: string[];
}

/** Runs the mistakes that one agent's users make through the whole engine, with that agent alone. */
export function mistakeTable(agent: string, rows: Record<string, Row>) {
  test.each(Object.entries(rows))("%s", (_, { files, finds, says = [], ...options }) => {
    const named = finds.map((line) => line.split(" ").at(-1));
    const findings = findingsOfRow(files, { agents: [agent], ...options }, finds.length === 0).filter(
      ({ severity, rule }) => severity !== "info" || named.includes(rule),
    );
    const found = findings.map(({ path, line, severity, rule }) => `${path}:${line} ${severity} ${rule}`);
    expect(found.toSorted()).toEqual(finds.toSorted());
    const words = findings.map(({ message, help }) => `${message}\n${help}`).join("\n");
    for (const text of says) expect(words).toContain(text);
  });
}

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "../../src/files/paths.ts";
import type { Case, Setup } from "./case.ts";

export interface StoredCase {
  file: string;
  setup: Setup;
}

/** A case is named by its path, or by its name among the agent's recordings. */
export const caseFile = (agent: string, name: string): string =>
  name.endsWith(".json") ? name : `fixtures/recorded/${agent}/${name}.json`;

export const caseName = (file: string): string => basename(file, ".json");

/** The named cases, or else all of the agent's. */
export function readCases(agent: string, names: readonly string[] = []): StoredCase[] {
  const chosen = names.length > 0 ? names : readdirSync(`fixtures/recorded/${agent}`).map(caseName);
  return chosen.map((name) => {
    const file = caseFile(agent, name);
    const setup: Setup = JSON.parse(readFileSync(file, "utf8"));
    if (setup.agent !== agent) throw new Error(`${file} is not a case of ${agent}.`);
    return { file, setup };
  });
}

export function newestVersion(cases: readonly StoredCase[]): string {
  const versions = cases.map(({ setup }) => setup.version);
  return versions.sort((a, b) => b.localeCompare(a, "en", { numeric: true }))[0] ?? "";
}

/** The cases recorded on `version`, or else the newest: an older case's config may not start a later release. */
export function casesFor(version: string, cases: readonly StoredCase[]): StoredCase[] {
  const recordedOn = cases.some(({ setup }) => setup.version === version) ? version : newestVersion(cases);
  return cases.filter(({ setup }) => setup.version === recordedOn);
}

/** One line an entry, so that a case stays readable and its diffs small. */
function format(value: unknown, levels: number, indent = ""): string {
  const entries =
    levels > 0 && typeof value === "object" && !Array.isArray(value)
      ? Object.entries(value ?? {}).filter(([, item]) => item !== undefined)
      : [];
  if (entries.length === 0) return JSON.stringify(value);
  const lines = entries.map(([key, item]) => {
    const below = key === "observed" ? levels : levels - 1;
    return `${indent}  ${JSON.stringify(key)}: ${format(item, below, `${indent}  `)}`;
  });
  return `{\n${lines.join(",\n")}\n${indent}}`;
}

export function storeCase(file: string, recorded: Case): void {
  writeFileSync(file, `${format(recorded, 2)}\n`);
}

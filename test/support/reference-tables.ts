import type { Command, Option } from "commander";
import { RULES } from "../../rules/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { createProgram } from "../../src/cli/run.ts";
import { configSchema } from "../../src/config/schema.ts";

export function markdownTable(header: string[], rows: unknown[][]) {
  const line = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

const code = (text: string) => `\`${text}\``;
const withCode = (text: string) => text.replace(/--[a-z-]+/g, code);

const leavesOf = (command: Command): Command[] =>
  command.commands.length ? command.commands.flatMap(leavesOf) : [command];
const nameOf = (command: Command): string =>
  command.parent.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();
const flagsOf = (command: Command) => command.options.filter(({ hidden }) => !hidden);

const silent = { write() {} };
const COMMANDS = leavesOf(createProgram({ cwd: ".", env: {}, stdout: silent, stderr: silent }, () => {}));

/** Flags that are spelt and described alike. `--format` has other values in each command. */
const isSame = (a: Option, b: Option) => a.flags === b.flags && a.description === b.description && !a.argChoices;
const takers = (flag: Option) => COMMANDS.filter((command) => flagsOf(command).some((own) => isSame(own, flag)));
const SHARED = flagsOf(COMMANDS[0]).filter((flag) => takers(flag).length > 2);

function flagRow({ flags, description, argChoices, defaultValue }: Option) {
  const value = (each: string) => code(each) + (each === defaultValue ? " (default)" : "");
  const fallback = defaultValue === undefined ? "" : ` (default: ${defaultValue})`;
  return [code(flags), withCode(description) + (argChoices ? `: ${argChoices.map(value).join(", ")}` : fallback)];
}

function ownFlags(command: Command) {
  const own = flagsOf(command).filter((flag) => !SHARED.some((shared) => isSame(flag, shared)));
  return markdownTable(["Flag", "Meaning"], own.map(flagRow));
}

function sharedFlags() {
  const commandsWith = (flag: Option) => takers(flag).map(nameOf).map(code).join(", ");
  return markdownTable(
    ["Flag", "Meaning", "Commands"],
    SHARED.map((flag) => [...flagRow(flag), commandsWith(flag)]),
  );
}

/** The generators of the tables of flags: the shared ones, and each command's own. */
export const FLAG_TABLES = {
  "shared-flags": sharedFlags,
  ...Object.fromEntries(COMMANDS.map((each) => [`flags-${nameOf(each).replace(" ", "-")}`, () => ownFlags(each)])),
};

function keyTable({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([key, { description, default: fallback }]) => {
    if (!description) throw new Error(`The schema does not describe the key "${key}".`);
    const whenAbsent = fallback === undefined ? "" : ` Default: ${code(JSON.stringify(fallback))}.`;
    return [code(key), withCode(description) + (required.includes(key) ? " Required." : whenAbsent)];
  });
  return markdownTable(["Key", "Meaning"], rows);
}

const SCHEMA = configSchema(
  AGENTS.map(({ id }) => id),
  RULES,
);
const { customAgents, budget, workload, prices } = SCHEMA.properties;

/** The generators of the tables of config keys. */
export const KEY_TABLES = {
  keys: () => keyTable(SCHEMA),
  "keys-custom-agents": () => keyTable(customAgents.additionalProperties),
  "keys-budget": () => keyTable(budget),
  "keys-workload": () => keyTable(workload),
  "keys-prices": () => keyTable(prices.additionalProperties),
};

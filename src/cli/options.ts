import { type Command, InvalidArgumentError, Option } from "commander";
import { suggest } from "../base/usage-error.ts";
import type { LintOptions } from "../commands/lint.ts";
import { allMarks } from "../engine/select-agents.ts";
import type { Io } from "./io.ts";

export interface SharedFlags<Format extends string = string> {
  agent?: string[];
  model?: string;
  user?: boolean;
  root?: string;
  config?: string;
  format: Format;
  output?: string;
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(value);
}

/** An option with fixed values, the first of which is the default. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description)
    .choices(values)
    .default(values[0])
    .argParser((value) => {
      if (!values.includes(value)) throw new InvalidArgumentError(suggest(value, values));
      return value;
    });
}

/** The flags that say which repository and agents to look at. */
export function addProjectFlags(command: Command): Command {
  return command
    .option("--agent <id[@version]>", "check this agent instead of the detected ones; repeatable", repeatable)
    .option("--model <id>", "assume this model instead of the one that each agent is set to")
    .option("--user", "also read your home folder, environment and trust state")
    .option("--root <dir>", "take this folder as the repository's root")
    .option("--config <file>", "use this config file");
}

export function addSharedFlags(command: Command, formats: readonly string[]): Command {
  return addProjectFlags(command)
    .addOption(choice("--format <name>", "output format", formats))
    .option("--output <file>", "write the result to a file");
}

export function engineOptions(io: Io, { agent, model, user, root, config }: Omit<SharedFlags, "format">): LintOptions {
  return { cwd: io.cwd, agents: agent, model, user, root, config };
}

export function examples(rows: Record<string, string>): string {
  const lines = Object.entries(rows).map(([command, purpose]) => `  # ${purpose}\n  agent-budget ${command}`);
  return `\nExamples:\n${lines.join("\n")}`;
}

export function nothingFound(): string {
  return `No agent found. Looked for ${allMarks()}. Name one with --agent.\n`;
}

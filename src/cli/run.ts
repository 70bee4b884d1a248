import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { suggest, UsageError } from "../base/usage-error.ts";
import { resolve } from "../files/paths.ts";
import { printable } from "../reporters/terminal.ts";
import { addCost } from "./cost.ts";
import { addInit } from "./init.ts";
import type { Io } from "./io.ts";
import { addLint } from "./lint.ts";
import { addLsp } from "./lsp.ts";
import { addMcp } from "./mcp.ts";
import { addOptimize } from "./optimize.ts";
import { examples } from "./options.ts";
import { addReport } from "./report.ts";
import { addRules } from "./rules.ts";
import { addUsage } from "./usage.ts";
import { addWhy } from "./why.ts";

const PROGRAM_FLAGS = ["-h", "--help", "-V", "--version"];

export function createProgram(io: Io, exit: (code: number) => void): Command {
  const program = new Command("agent-budget")
    .description("Shows what coding agents really send, before you pay for it.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => io.stdout.write(text), writeErr: (text) => io.stderr.write(text) })
    .addHelpText(
      "after",
      examples({
        lint: "check this repository",
        optimize: "plan which sections to move, so that no text is lost",
        cost: "see what a month costs, and what saves most",
        "report packages/api": "see what agents started in that folder send",
        "why AGENTS.md:73": "ask whether the agents see that line",
        usage: "see what the agents spent, by their logs",
        "lint --help": "a command's flags",
      }),
    );
  addLint(program, io, exit);
  addOptimize(program, io, exit);
  addCost(program, io);
  addReport(program, io);
  addWhy(program, io);
  addUsage(program, io);
  addInit(program, io);
  addMcp(program, io, exit);
  addRules(program, io);
  addLsp(program);
  return program;
}

/** Puts `lint` first where no command is given. A word that is neither a command nor a path is a mistyped command. */
function withCommand(program: Command, args: readonly string[], io: Io): readonly string[] {
  const [first = "."] = args;
  const commands = program.commands.map((command) => command.name());
  if ([...commands, "help", ...PROGRAM_FLAGS].includes(first)) return args;
  if (/^[a-z]+$/i.test(first) && !existsSync(resolve(io.cwd, first))) {
    throw new UsageError(`"${first}" is not a command or a path. ${suggest(first, commands)}`);
  }
  return ["lint", ...args];
}

/** Runs a command line and gives its exit code. */
export async function run(args: readonly string[], io: Io): Promise<number> {
  let exitCode = 0;
  try {
    const program = createProgram(io, (code) => {
      exitCode = code;
    });
    await program.parseAsync(withCommand(program, args, io), { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const { message, stack = message } = error as Error;
    const crash = io.env.AGENT_BUDGET_DEBUG
      ? stack
      : `${message}\nThis is a bug in agent-budget. AGENT_BUDGET_DEBUG=1 shows where.`;
    const lines = (error instanceof UsageError ? message : crash).split("\n");
    io.stderr.write(lines.map((line) => `error: ${printable(line)}\n`).join(""));
    return 2;
  }
}

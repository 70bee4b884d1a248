import type { Command } from "commander";
import { costOnDisk } from "../commands/cost.ts";
import { formatCostText } from "../reporters/cost-text.ts";
import { formatJson } from "../reporters/json.ts";
import { type Io, terminalOf } from "./io.ts";
import { addSharedFlags, engineOptions, examples, nothingFound, type SharedFlags } from "./options.ts";
import { emit } from "./output.ts";
import { withProgress } from "./progress.ts";

const FORMATS = ["text", "json"] as const;

interface CostFlags extends SharedFlags<(typeof FORMATS)[number]> {
  measured?: boolean;
}

async function cost(io: Io, dir: string | undefined, flags: CostFlags): Promise<void> {
  const { result, session } = await withProgress(io, (onProgress) =>
    costOnDisk({ ...engineOptions(io, flags), dir, measured: flags.measured, onProgress }),
  );
  const text = (): string =>
    result.bills.length ? formatCostText(result, terminalOf(io, flags.output)) : nothingFound();
  emit(io, flags.format === "json" ? formatJson(result) : text(), flags.output, session.tree, flags);
}

export function addCost(program: Command, io: Io): void {
  const command = program
    .command("cost")
    .description("forecast a month's cost of the base prompt, and rank the ways to lower it")
    .argument("[dir]", "the folder in which the agents start (default: here)");
  addSharedFlags(command, FORMATS)
    .option("--measured", "take the workload from the agents' logs in your home folder")
    .addHelpText(
      "after",
      examples({
        cost: "what a month costs, and what to change first",
        "cost --measured": "the same for as many requests as you really make",
        "cost --agent claude-code --model sonnet": "what it would cost on another model",
      }),
    )
    .action((dir: string | undefined, flags: CostFlags) => cost(io, dir, flags));
}

import { type Command, Option } from "commander";
import { usageOnDisk } from "../commands/usage.ts";
import { GROUPINGS, type Grouping } from "../findings/usage-result.ts";
import { formatJson } from "../reporters/json.ts";
import { formatUsageText } from "../reporters/usage-text.ts";
import { type Io, terminalOf } from "./io.ts";
import { choice, examples, repeatable, type SharedFlags } from "./options.ts";
import { withProgress } from "./progress.ts";

const FORMATS = ["text", "json"] as const;

interface UsageFlags extends Pick<SharedFlags<(typeof FORMATS)[number]>, "agent" | "root" | "config" | "format"> {
  since?: string;
  until?: string;
  by?: Grouping;
}

async function usage(io: Io, files: string[], { agent: agents, format, ...flags }: UsageFlags): Promise<void> {
  const result = await withProgress(io, (onProgress) =>
    usageOnDisk({ ...flags, cwd: io.cwd, files, agents, onProgress }),
  );
  io.stdout.write(format === "json" ? formatJson(result) : formatUsageText(result, terminalOf(io), flags.by));
}

export function addUsage(program: Command, io: Io): void {
  program
    .command("usage")
    .description("show what the agents really spent, from their logs")
    .argument("[file...]", "read these logs or folders, not those in your home folder")
    .option("--since <date>", "count from this day, as YYYY-MM-DD in local time")
    .option("--until <date>", "count up to and including this day")
    .option("--agent <id>", "read only this agent's logs; repeatable", repeatable)
    .addOption(choice("--by <what>", "show only this table, with all its rows", GROUPINGS).default(undefined))
    .option("--root <dir>", "take this folder as the repository's root")
    .option("--config <file>", "use this config file")
    .addOption(choice("--format <name>", "output format", FORMATS))
    // It always reads the home folder, and takes the flag from those who are used to giving it.
    .addOption(new Option("--user").hideHelp())
    .addHelpText(
      "after",
      examples({
        usage: "what was spent, why, and what to change",
        "usage --since 2026-12-01 --by project": "each project's spend since that day",
        "usage responses.jsonl": "the same for raw API responses that your own agent saved",
      }),
    )
    .action((files: string[], flags: UsageFlags) => usage(io, files, flags));
}

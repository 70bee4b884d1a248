import type { Command } from "commander";
import { reportOnDisk } from "../engine/report.ts";
import { MODES, type Mode } from "../prompt/prompt.ts";
import { formatJson } from "../reporters/json.ts";
import { formatReportText } from "../reporters/report-text.ts";
import { emit, type Io, terminalOf } from "./io.ts";
import {
  addSharedFlags,
  choice,
  engineOptions,
  examples,
  nothingFound,
  repeatable,
  type SharedFlags,
} from "./options.ts";

const FORMATS = ["text", "json"] as const;

interface ReportFlags extends SharedFlags<(typeof FORMATS)[number]> {
  mode: Mode;
  afterRead?: string[];
}

function report(io: Io, dir: string | undefined, flags: ReportFlags): void {
  const result = reportOnDisk({ ...engineOptions(io, flags), dir, mode: flags.mode, afterRead: flags.afterRead });
  const text = flags.format === "json" ? formatJson(result) : formatReportText(result, terminalOf(io, flags.output));
  emit(io, text || nothingFound(), flags.output);
}

export function addReport(program: Command, io: Io): void {
  const command = program
    .command("report")
    .description("show what each agent sends, source by source")
    .argument("[dir]", "the folder in which the agents start (default: here)");
  addSharedFlags(command, FORMATS)
    .addOption(choice("--mode <mode>", "the kind of session", MODES))
    .option("--after-read <file>", "as after reading this file; repeatable, in order", repeatable)
    .addHelpText(
      "after",
      examples({
        "report packages/api": "what agents started in that folder send",
        "report --agent openclaw --mode cron --user": "what your scheduled OpenClaw jobs send",
      }),
    )
    .action((dir: string | undefined, flags: ReportFlags) => report(io, dir, flags));
}

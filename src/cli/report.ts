import type { Command } from "commander";
import { pageDataOf } from "../commands/page-data.ts";
import { onDisk, reportOnDisk } from "../commands/report.ts";
import { MODES, type Mode } from "../prompt/prompt.ts";
import { formatHtml } from "../reporters/html.ts";
import { formatJson } from "../reporters/json.ts";
import { formatAllFolders, formatSections } from "../reporters/report-tables.ts";
import { formatReportText } from "../reporters/report-text.ts";
import { type Io, terminalOf } from "./io.ts";
import {
  addSharedFlags,
  choice,
  engineOptions,
  examples,
  nothingFound,
  repeatable,
  type SharedFlags,
} from "./options.ts";
import { emit } from "./output.ts";

const FORMATS = ["text", "json", "html"] as const;

interface ReportFlags extends SharedFlags<(typeof FORMATS)[number]> {
  mode: Mode;
  afterRead?: string[];
  all?: boolean;
  sections?: boolean;
  wireOrder?: boolean;
}

function report(io: Io, dir: string | undefined, flags: ReportFlags): void {
  const { mode, afterRead, all, sections } = flags;
  const options = { ...engineOptions(io, flags), dir, mode, afterRead, all, sections };
  const tree = onDisk(options, (session) => session.tree);
  const inputs = { config: flags.config, paths: afterRead };
  if (flags.format === "html") {
    emit(io, formatHtml(onDisk(options, pageDataOf)), flags.output, tree, inputs);
    return;
  }
  const result = reportOnDisk(options);
  const formatText: typeof formatReportText = sections ? formatSections : all ? formatAllFolders : formatReportText;
  const text =
    flags.format === "json" ? formatJson(result) : formatText(result, terminalOf(io, flags.output), flags.wireOrder);
  emit(io, text || nothingFound(), flags.output, tree, inputs);
}

export function addReport(program: Command, io: Io): void {
  const command = program
    .command("report")
    .description("show what each agent sends, source by source")
    .argument("[dir]", "the folder in which the agents start (default: here)");
  addSharedFlags(command, FORMATS)
    .addOption(choice("--mode <mode>", "the kind of session", MODES))
    .option(
      "--after-read <file>",
      "add what the agent loads once it has read this file; repeatable, in order",
      repeatable,
    )
    .option("--all", "show a table of every start folder and every agent")
    .option("--sections", "rank the sections of your files by tokens")
    .option("--wire-order", "list all sources in the order sent, not the largest first")
    .addHelpText(
      "after",
      examples({
        "report packages/api": "what agents started in that folder send",
        "report --sections": "where your tokens go",
        "report --format html --output budget.html": "a page to explore",
        "report --agent openclaw --mode cron --user": "what your scheduled OpenClaw jobs send",
      }),
    )
    .action((dir: string | undefined, flags: ReportFlags) => report(io, dir, flags));
}

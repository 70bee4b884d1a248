import type { Command } from "commander";
import { UsageError } from "../base/usage-error.ts";
import { pageDataOf } from "../commands/page-data.ts";
import { reportedFile, reportOnDisk, withReportSession } from "../commands/report.ts";
import { openTree } from "../engine/open.ts";
import { MODES, type Mode } from "../prompt/prompt.ts";
import { formatHtml } from "../reporters/html.ts";
import { formatJson } from "../reporters/json.ts";
import { formatAllFolders, formatSections } from "../reporters/report-tables.ts";
import { formatReportText, formatServerReport } from "../reporters/report-text.ts";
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
  server?: string;
}

/** These views are of prompts, which a report on one server does not have. */
function refusePromptViews({ format, afterRead, all, sections, wireOrder }: ReportFlags): void {
  const views = {
    "--format html": format === "html",
    "--after-read": afterRead,
    "--all": all,
    "--sections": sections,
    "--wire-order": wireOrder,
  };
  const [flag] = Object.entries(views).find(([, isGiven]) => isGiven) ?? [];
  if (flag) throw new UsageError(`${flag} does not apply to a report on one MCP server or tool list.`);
}

function report(io: Io, dir: string | undefined, flags: ReportFlags): void {
  const { mode, afterRead, all, sections, server } = flags;
  const options = { ...engineOptions(io, flags), dir, mode, afterRead, all, sections, server };
  const file = reportedFile(options);
  const isAboutServer = file !== undefined || server !== undefined;
  if (isAboutServer) refusePromptViews(flags);
  const tree = file ? openTree([file], options) : withReportSession(options, (session) => session.tree);
  const inputs = { config: flags.config, paths: file ? [file] : afterRead };
  if (flags.format === "html") {
    emit(io, formatHtml(withReportSession(options, pageDataOf)), flags.output, tree, inputs);
    return;
  }
  const result = reportOnDisk(options);
  const formatPrompts = sections ? formatSections : all ? formatAllFolders : formatReportText;
  const formatText: typeof formatReportText = isAboutServer ? formatServerReport : formatPrompts;
  const text =
    flags.format === "json" ? formatJson(result) : formatText(result, terminalOf(io, flags.output), flags.wireOrder);
  emit(io, text || nothingFound(), flags.output, tree, inputs);
}

export function addReport(program: Command, io: Io): void {
  const command = program
    .command("report")
    .description("show what each agent sends, source by source")
    .argument("[path]", "the folder in which the agents start (default: here), or a saved MCP tool list or manifest");
  addSharedFlags(command, FORMATS)
    .addOption(choice("--mode <mode>", "the kind of session", MODES))
    .option(
      "--after-read <file>",
      "add what the agent loads once it has read this file; repeatable, in order",
      repeatable,
    )
    .option("--all", "show a table of every start folder and every agent")
    .option("--sections", "rank the sections of your files by tokens")
    .option("--server <name>", "rank the tools of this configured MCP server")
    .option("--wire-order", "list all sources in the order sent, not the largest first")
    .addHelpText(
      "after",
      examples({
        "report packages/api": "what agents started in that folder send",
        "report --sections": "where your tokens go",
        "report tools.json": "which tools of an MCP server to trim",
        "report --format html --output budget.html": "a page to explore",
        "report --agent openclaw --mode cron --user": "what your scheduled OpenClaw jobs send",
      }),
    )
    .action((dir: string | undefined, flags: ReportFlags) => report(io, dir, flags));
}

import type { Command } from "commander";
import { explainFile } from "../commands/why.ts";
import { givenFile, openSession } from "../engine/open.ts";
import { MODES, type Mode } from "../prompt/prompt.ts";
import { formatJson } from "../reporters/json.ts";
import { formatWhyText } from "../reporters/why-text.ts";
import { type Io, terminalOf } from "./io.ts";
import { addSharedFlags, choice, engineOptions, examples, nothingFound, type SharedFlags } from "./options.ts";
import { emit } from "./output.ts";

const FORMATS = ["text", "json"] as const;

interface WhyFlags extends SharedFlags<(typeof FORMATS)[number]> {
  mode: Mode;
  lines?: boolean;
}

function why(io: Io, target: string, flags: WhyFlags): void {
  const [, written = target, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(target) ?? [];
  const options = engineOptions(io, flags);
  const path = givenFile(written, options);
  const asked = { lines: flags.lines, line: line === undefined ? undefined : Number(line) };
  // A home file is asked about from within a repository, and has none of its own.
  const session = openSession(flags.user ? [] : [path], { ...options, mode: flags.mode });
  const result = explainFile(session, path, asked);
  const text = flags.format === "json" ? formatJson(result) : formatWhyText(result, terminalOf(io, flags.output));
  emit(io, text || nothingFound(), flags.output, session.tree, { config: flags.config, paths: [path] });
}

export function addWhy(program: Command, io: Io): void {
  const command = program
    .command("why")
    .description("say whether each agent gets a file or line, and if not, why")
    .argument("<file[:line]>", "the file, or one line of it");
  addSharedFlags(command, FORMATS)
    .addOption(choice("--mode <mode>", "the kind of session", MODES))
    .option("--lines", "print the file, and mark the lines that reach the model")
    .addHelpText(
      "after",
      examples({
        "why packages/api/AGENTS.md:73": "does the agent see this rule?",
        "why AGENTS.md --lines": "the whole file, line by line",
      }),
    )
    .action((target: string, flags: WhyFlags) => why(io, target, flags));
}

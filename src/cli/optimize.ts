import { type Command, Option } from "commander";
import { DESTINATIONS, type OptimizeOptions, optimizeSession } from "../commands/optimize.ts";
import { givenFile, givenFolder, openSession } from "../engine/open.ts";
import { formatDiff } from "../reporters/diff.ts";
import { formatJson, publicFindings } from "../reporters/json.ts";
import { formatOptimizeText } from "../reporters/optimize-text.ts";
import { type Io, terminalOf } from "./io.ts";
import {
  addSharedFlags,
  choice,
  engineOptions,
  examples,
  nothingFound,
  repeatable,
  type SharedFlags,
  wholeNumber,
} from "./options.ts";
import { checkOutput, emit } from "./output.ts";

const FORMATS = ["text", "json"] as const;

interface OptimizeFlags extends SharedFlags<(typeof FORMATS)[number]>, OptimizeOptions {
  diff?: boolean;
}

function optimize(io: Io, dir: string | undefined, flags: OptimizeFlags): number {
  const options = engineOptions(io, flags);
  const session = openSession([givenFolder(dir ?? flags.root ?? ".", options)], options).but({ paths: [] });
  // A refused --output must not come after the files have changed.
  checkOutput(io, flags.output, session.tree, flags);
  const { result, changes } = optimizeSession(session, {
    ...flags,
    trim: flags.trim?.map((path) => givenFile(path, options)),
  });
  const plan = (): string =>
    result.before.prompts.length ? formatOptimizeText(result, terminalOf(io, flags.output)) : nothingFound();
  const diff = flags.diff ? formatDiff(changes()) : undefined;
  const json = { ...result, left: publicFindings(result.left), added: publicFindings(result.added), diff };
  // With --diff, stdout is a patch and nothing else.
  if (diff !== undefined && flags.format === "text") io.stderr.write(plan());
  emit(io, flags.format === "json" ? formatJson(json) : (diff ?? plan()), flags.output, session.tree, flags);
  return result.left.length > 0 ? 1 : 0;
}

export function addOptimize(program: Command, io: Io, exit: (code: number) => void): void {
  const command = program
    .command("optimize")
    .description("move sections to files read on demand, until no text is lost")
    .argument("[dir]", "a folder of the repository (default: here); the plan is always for all of it");
  addSharedFlags(command, FORMATS)
    .option(
      "--target <tokens>",
      "also keep what the repository adds to any base prompt within this many tokens",
      wholeNumber,
    )
    .addOption(choice("--to <place>", "where sections go", DESTINATIONS))
    .option("--keep <heading>", "never move the sections with this heading; repeatable", repeatable)
    .addOption(
      new Option(
        "--trim <file>",
        "to save money, move only this file's reference and background sections, even if it is not cut; repeatable",
      )
        .argParser(repeatable)
        .conflicts("target"),
    )
    .option("--diff", "print the change as a patch")
    .option("--write", "apply the plan; if a write fails, no file changes")
    .addHelpText(
      "after",
      examples({
        optimize: "see the plan",
        'optimize --keep "Release steps" --write': "make the moves, but keep that section in every request",
        "optimize --target 4000 --to skills": "get down to 4,000 tokens a request, with skills",
      }),
    )
    .action((dir: string | undefined, flags: OptimizeFlags) => exit(optimize(io, dir, flags)));
}

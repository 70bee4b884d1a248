import { type Command, Option } from "commander";
import { count } from "../base/words.ts";
import { fixSession } from "../commands/fix.ts";
import { type LintOptions, lintOnDisk, updateBaseline } from "../commands/lint.ts";
import { BASELINE_FILE } from "../compare/baseline.ts";
import { givenPath, openSession, openTree } from "../engine/open.ts";
import type { Linted } from "../findings/result.ts";
import { leftOutNotices } from "../reporters/caveats.ts";
import { formatDiff } from "../reporters/diff.ts";
import { formatFixes } from "../reporters/fix-text.ts";
import { formatGithub } from "../reporters/github.ts";
import { formatGitlab } from "../reporters/gitlab.ts";
import { formatJson, publicResult } from "../reporters/json.ts";
import { formatMarkdown } from "../reporters/markdown.ts";
import { printable, type Terminal } from "../reporters/terminal.ts";
import { formatText } from "../reporters/text.ts";
import { countOf } from "../reporters/verdict.ts";
import { type Io, terminalOf } from "./io.ts";
import { addSharedFlags, engineOptions, examples, nothingFound, type SharedFlags, wholeNumber } from "./options.ts";
import { emit } from "./output.ts";
import { sarifLog } from "./sarif.ts";

type Reporter = (result: Linted, terminal: Terminal, isQuiet?: boolean) => string;

const REPORTERS = {
  text: (result, terminal, isQuiet) =>
    result.prompts.length + result.plugins.length + result.manifests.length + result.findings.length > 0 || isQuiet
      ? formatText(result, terminal, isQuiet)
      : [nothingFound(), ...leftOutNotices(result).map((notice) => `${printable(notice)}\n`)].join(""),
  json: (result) => formatJson(publicResult(result)),
  github: formatGithub,
  markdown: (result) => formatMarkdown(result),
  sarif: sarifLog,
  gitlab: formatGitlab,
} satisfies Record<string, Reporter>;

interface LintFlags extends SharedFlags<keyof typeof REPORTERS> {
  fix?: boolean;
  fixUnsafe?: boolean;
  fixDryRun?: boolean;
  maxWarnings?: number;
  quiet?: boolean;
  base?: string;
  staged?: boolean;
  strict?: boolean;
  updateBaseline?: boolean;
}

/** Makes the fixes and says what it did. In a dry run it only gives their diff. */
function fix(io: Io, options: LintOptions, { fixUnsafe, fixDryRun }: LintFlags): string {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const result = fixSession(openSession(paths, options), { isUnsafe: fixUnsafe, isDryRun: fixDryRun });
  io.stderr.write(formatFixes(result, fixDryRun));
  return formatDiff(result.changes);
}

function lint(io: Io, paths: string[], flags: LintFlags): number {
  const options = { ...engineOptions(io, flags), paths, base: flags.base, staged: flags.staged, strict: flags.strict };
  const diff = flags.fix || flags.fixUnsafe || flags.fixDryRun ? fix(io, options, flags) : "";
  if (flags.updateBaseline)
    io.stderr.write(`Wrote ${count(updateBaseline(options), "finding")} to ${BASELINE_FILE}.\n`);
  const result = lintOnDisk(options, { isQuick: flags.format === "text" });
  const findings = flags.quiet ? result.findings.filter(({ severity }) => severity === "error") : result.findings;
  const reporter: Reporter = REPORTERS[flags.format];
  const text = flags.fixDryRun ? diff : reporter({ ...result, findings }, terminalOf(io, flags.output), flags.quiet);
  emit(io, text, flags.output, openTree([result.root], options), { config: flags.config, paths });

  const warnings = countOf(result.findings, "warning");
  const hasTooMany = warnings > (flags.maxWarnings ?? Number.POSITIVE_INFINITY);
  if (hasTooMany) io.stderr.write(`${count(warnings, "warning")}, and --max-warnings allows ${flags.maxWarnings}.\n`);
  return hasTooMany || countOf(result.findings, "error") > 0 ? 1 : 0;
}

export function addLint(program: Command, io: Io, exit: (code: number) => void): void {
  const command = program
    .command("lint")
    .description("check sizes, lost text, the cache and settings (the default)")
    .argument("[path...]", "show only the findings for these files and folders");
  addSharedFlags(command, Object.keys(REPORTERS))
    .option("--base <ref>", "show only what is new or worse since the merge base with this ref")
    .option("--staged", "check the staged files instead of the working tree")
    .option("--strict", "treat every finding about lost text as an error")
    .addOption(new Option("--update-baseline", "save the current findings in the baseline, as known").conflicts("base"))
    .addOption(new Option("--fix", "apply the safe fixes, which keep the meaning of your files").conflicts("staged"))
    .addOption(new Option("--fix-unsafe", "also apply the fixes that change what an agent does").conflicts("staged"))
    .addOption(
      new Option("--fix-dry-run", "print the fixes as a diff, and write nothing").conflicts([
        "staged",
        "updateBaseline",
      ]),
    )
    .option("--max-warnings <n>", "fail if there are more warnings than this", wholeNumber)
    .option("--quiet", "show only errors, and nothing if there are none")
    .addHelpText(
      "after",
      examples({
        lint: "every agent, started in every folder with an instruction file",
        "lint --base origin/main": "what this branch adds or makes worse",
        "lint --user": "as on this machine, with your home files",
        "lint --agent openclaw@2026.3.28 --format json": "one agent at one version, for a script",
      }),
    )
    .action((paths: string[], flags: LintFlags) => exit(lint(io, paths, flags)));
}

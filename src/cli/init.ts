import type { Command } from "commander";
import { UsageError } from "../base/usage-error.ts";
import { count, list } from "../base/words.ts";
import { BASELINE_FILE, formatBaseline } from "../compare/baseline.ts";
import { asKnown } from "../compare/known-findings.ts";
import { portableFindings } from "../compare/with-baseline.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { saveFiles } from "../edits/save.ts";
import { openSession, sessionOn } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { child } from "../files/paths.ts";
import type { Finding } from "../findings/finding.ts";
import { hookManagerOf, withHook } from "../fix/hooks/index.ts";
import { REPLACE_OWNER, WORKFLOW, WORKFLOW_FILE } from "../fix/starter-ci.ts";
import { starterConfig } from "../fix/starter-config.ts";
import { allPrompts } from "../prompt/install.ts";
import { printable } from "../reporters/terminal.ts";
import { countOf } from "../reporters/verdict.ts";
import { helpOf } from "../reporters/wording.ts";
import type { Io } from "./io.ts";
import { examples, nothingFound, repeatable } from "./options.ts";

interface InitFlags {
  agent?: string[];
  root?: string;
  github?: boolean;
  preCommit?: boolean;
}

/** One thing that `init` does: what it tells the user, and the file that it writes for that, if any. */
interface Step {
  says: string;
  file?: readonly [path: string, text: string];
}

const filesOf = (steps: readonly Step[]): (readonly [string, string])[] =>
  steps.flatMap(({ file }) => (file ? [file] : []));

/** `about` ends the sentence "Wrote NAME". */
function create(tree: FileTree, name: string, text: string, about: string): Step {
  const path = child(tree.root, name);
  if (tree.exists(path) || tree.isLink(path)) return { says: `Kept ${name}, which already exists.` };
  return { says: `Wrote ${name}${about}`, file: [path, text] };
}

function addHook(tree: FileTree): Step {
  const { manager, name, hasHook } = hookManagerOf(tree);
  if (hasHook) return { says: `Kept ${name}, which already has the hook.` };
  const path = child(tree.root, name);
  const added = withHook(tree, manager, path);
  if ("refusal" in added) return { says: `Kept ${name} as it is, because ${added.refusal}. ${manager.byHand}` };
  return { says: `Added the hook to ${name}. ${manager.nextSteps(tree)}`, file: [path, added.text] };
}

/** A baseline, if there are errors. A credential stays out of it: each request would go on sending it, unreported. */
function addBaseline(session: Session): Step[] {
  const { tree, traitsOf } = session;
  const findings = portableFindings(session);
  const isRefused = ({ rule }: Finding): boolean => traitsOf(rule).isNeverAccepted ?? false;
  const known = findings.filter((finding) => !isRefused(finding));
  const errors = countOf(known, "error");
  const about = `, so that today's ${count(errors, "error")} and the other findings stay quiet until they get worse.`;
  const warnings = findings.filter(isRefused).map((finding) => ({
    says: printable(
      `${finding.path}:${finding.line}: ${finding.headline}. init never puts that in a baseline. ${helpOf(finding)}`,
    ),
  }));
  return errors ? [create(tree, BASELINE_FILE, formatBaseline(known.map(asKnown)), about), ...warnings] : warnings;
}

function init(io: Io, { agent: agents, root, github, preCommit }: InitFlags): void {
  const options = { cwd: io.cwd, root, agents };
  const session = openSession([], options);
  const { tree } = session;
  const analysis = session.analyze();
  const prompts = allPrompts(analysis);
  if (prompts.length === 0) throw new UsageError(nothingFound().trimEnd());

  const names = list([...new Set(prompts.map(({ agent }) => agent.name))]);
  const about = ` with budgets a tenth above today's sizes for ${names}.`;
  const isInPackage = Object.keys(session.config).length > 0 && !tree.exists(child(tree.root, CONFIG_FILE));
  const config = isInPackage
    ? { says: "Kept the config in package.json." }
    : create(tree, CONFIG_FILE, starterConfig(analysis, tree.root, agents), about);
  const configured = sessionOn(tree.over(new MemoryStore(filesOf([config]), tree.store)), [], options);
  const steps = [config, ...addBaseline(configured)];
  if (github) steps.push(create(tree, WORKFLOW_FILE, WORKFLOW, `. ${REPLACE_OWNER}`));
  if (preCommit) steps.push(addHook(tree));
  saveFiles(tree, filesOf(steps));
  io.stdout.write(steps.map(({ says }) => `${says}\n`).join(""));
}

export function addInit(program: Command, io: Io): void {
  program
    .command("init")
    .description("write a config from what is here, and a baseline if needed")
    .option("--agent <id[@version]>", "check this agent instead of the detected ones; repeatable", repeatable)
    .option("--root <dir>", "take this folder as the repository's root")
    .option("--github", "add a workflow for pull requests")
    .option("--pre-commit", "add a hook to husky, lefthook or pre-commit")
    .addHelpText("after", examples({ "init --github --pre-commit": "check every pull request and commit from now on" }))
    .action((flags: InitFlags) => init(io, flags));
}

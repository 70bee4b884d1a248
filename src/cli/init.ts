import type { Command } from "commander";
import { UsageError } from "../base/usage-error.ts";
import { count, list } from "../base/words.ts";
import { BASELINE_FILE, formatBaseline } from "../compare/baseline.ts";
import { portableFindings } from "../compare/check.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { analyzeProject } from "../engine/lint.ts";
import { openProject } from "../engine/project.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import { isWritable, writeAtomically } from "../files/write.ts";
import { HOOK, HOOKS_FILE, OWNER, WORKFLOW, WORKFLOW_FILE, withHook } from "../fix/starter-ci.ts";
import { starterConfig } from "../fix/starter-config.ts";
import { countOf } from "../reporters/verdict.ts";
import type { Io } from "./io.ts";
import { examples, nothingFound, repeatable } from "./options.ts";

interface InitFlags {
  agent?: string[];
  root?: string;
  github?: boolean;
  preCommit?: boolean;
}

/** Writes a file that does not exist yet, and gives a line on what happened. */
function create(tree: FileTree, name: string, text: string, about: string): string {
  const path = child(tree.root, name);
  if (tree.exists(path) || tree.isLink(path)) return `Kept ${name}, which already exists.`;
  if (!isWritable(tree, path)) return `Did not write ${name}: a link takes it out of the repository.`;
  writeAtomically(path, text);
  return `Wrote ${name}${about}`;
}

function addHook(tree: FileTree, reminder: string): string {
  const path = child(tree.root, HOOKS_FILE);
  const old = tree.read(path)?.text;
  if (old?.includes("id: agent-budget")) return `Kept ${HOOKS_FILE}, which already has the hook.`;
  const text = withHook(old);
  if (text === undefined || !isWritable(tree, path))
    return `Kept ${HOOKS_FILE}. Add this to its repos:\n${HOOK.trimEnd()}`;
  writeAtomically(path, text);
  return `Added the hook to ${HOOKS_FILE}${reminder} Then run "pre-commit autoupdate" and "pre-commit install".`;
}

function init(io: Io, { agent: agents, root, github, preCommit }: InitFlags): void {
  const options = { cwd: io.cwd, root, agents };
  const project = openProject([], options);
  const { tree } = project;
  const { prompts } = analyzeProject(project, [], options);
  if (prompts.length === 0) throw new UsageError(nothingFound().trimEnd());

  const versions = new Map(agents?.map((written) => written.split("@") as [string, string]));
  const names = list([...new Set(prompts.map(({ agent }) => agent.name))]);
  const isInPackage = Object.keys(project.config).length > 0 && !tree.exists(child(tree.root, CONFIG_FILE));
  const lines = [
    isInPackage
      ? "Kept the config in package.json."
      : create(
          tree,
          CONFIG_FILE,
          starterConfig(prompts, tree.root, versions),
          ` for ${names}, with budgets a tenth above today's sizes.`,
        ),
  ];
  const findings = portableFindings(openProject([], options), options);
  const errors = countOf(findings, "error");
  const known = `, so that today's ${count(errors, "error")} and the other findings stay quiet until they get worse.`;
  if (errors) lines.push(create(tree, BASELINE_FILE, formatBaseline(findings), known));
  const reminder = `. Replace ${OWNER} in it with the owner of your copy of agent-budget.`;
  if (github) lines.push(create(tree, WORKFLOW_FILE, WORKFLOW, reminder));
  if (preCommit) lines.push(addHook(tree, reminder));
  io.stdout.write(`${lines.join("\n")}\n`);
}

export function addInit(program: Command, io: Io): void {
  program
    .command("init")
    .description("write a config from what is here, and a baseline if needed")
    .option("--agent <id[@version]>", "model this agent instead of detecting; repeatable", repeatable)
    .option("--root <dir>", "take this folder as the repository's root")
    .option("--github", "add a workflow for pull requests")
    .option("--pre-commit", "add the pre-commit hook")
    .addHelpText("after", examples({ "init --github --pre-commit": "check every pull request and commit from now on" }))
    .action((flags: InitFlags) => init(io, flags));
}

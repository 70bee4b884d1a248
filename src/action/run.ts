import { info, notice, setFailed, setOutput, summary, warning } from "@actions/core";
import { count } from "../base/words.ts";
import type { Linted } from "../findings/result.ts";
import { growthOf, movedPrompts } from "../reporters/changes.ts";
import { formatGithub } from "../reporters/github.ts";
import { formatMarkdown } from "../reporters/markdown.ts";
import { hasChanged } from "../reporters/plugin-tables.ts";
import { printable } from "../reporters/terminal.ts";
import { countOf } from "../reporters/verdict.ts";
import { Api, Refusal } from "./api.ts";
import { keepComment, markerFor } from "./comment.ts";
import { type Comparison, compare } from "./compare.ts";
import { readTrigger } from "./event.ts";
import { type Inputs, readInputs } from "./inputs.ts";

const MOST_SUMMARY_BYTES = 2 ** 20;
const NO_BASE = "The base of this change was not found, so these findings are for the whole tree.";

function markdownOf({ result, commit, noBase }: Comparison, maxLength: number): string {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const fileUrl = server && repository && commit && `${server}/${repository}/blob/${commit}/`;
  return formatMarkdown(result, { maxLength, fileUrl, warning: noBase && `${NO_BASE} The job's log says why.` });
}

function setOutputs({ findings, prompts }: Linted): void {
  setOutput("errors", countOf(findings, "error"));
  setOutput("warnings", countOf(findings, "warning"));
  setOutput("tokens", Math.max(0, ...prompts.map(({ tokens }) => tokens.total)));
  setOutput("growth", prompts.length ? Math.max(...prompts.map(growthOf)) : 0);
}

function hasNews(result: Linted): boolean {
  const hasProblem = result.findings.some(({ severity }) => severity !== "info");
  return (
    hasProblem ||
    movedPrompts(result).length > 0 ||
    result.plugins.some(hasChanged) ||
    result.manifests.some(({ changes }) => changes?.length) ||
    Boolean(result.base?.changedChecks.length)
  );
}

/** Never fails: the verdict does not depend on the API. */
async function comment(inputs: Inputs, pull: number, comparison: Comparison): Promise<void> {
  const { GITHUB_API_URL: url, GITHUB_REPOSITORY: repository } = process.env;
  try {
    if (!inputs.token || !url || !repository) throw new Error("the job gives no token or no API");
    const draft = {
      marker: markerFor(inputs),
      write: (most: number) => markdownOf(comparison, most),
      hasNews: hasNews(comparison.result),
    };
    await keepComment(new Api(url, inputs.token), repository, pull, draft);
  } catch (error) {
    const message = printable(
      `The comment was not written: ${(error as Error).message}. The job summary has the report.`,
    );
    if (error instanceof Refusal && error.status === 403)
      notice(`${message} A comment needs "pull-requests: write", which a fork's or Dependabot's token never has.`);
    else warning(message);
  }
}

export async function runAction(): Promise<void> {
  const trigger = readTrigger();
  const inputs = readInputs();
  const comparison = compare(inputs, trigger);
  const { result, noBase } = comparison;

  // A step shows ten annotations of a kind, so what explains the others comes first.
  if (noBase) warning(printable(`${NO_BASE} The cause: ${noBase.message}. ${noBase.advice}`));
  const warnings = countOf(result.findings, "warning");
  if (warnings > inputs.maxWarnings)
    setFailed(`${count(warnings, "warning")}, and max-warnings allows ${inputs.maxWarnings}.`);
  if (countOf(result.findings, "error") > 0) process.exitCode = 1;
  info(formatGithub(result).trimEnd());
  setOutputs(result);
  await summary.addRaw(markdownOf(comparison, MOST_SUMMARY_BYTES)).write();
  const pull = trigger.change?.number;
  if (pull && inputs.comment) await comment(inputs, pull, comparison);
}

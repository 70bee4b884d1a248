import { suggest, UsageError } from "./base/usage-error.ts";
import { type CostOptions, costOnDisk } from "./commands/cost.ts";
import { type LintOptions, lintOnDisk } from "./commands/lint.ts";
import { type ReportOptions, reportOnDisk } from "./commands/report.ts";
import { type UsageOptions, usageOnDisk } from "./commands/usage.ts";
import type { CostResult } from "./findings/cost-result.ts";
import type { LintResult, ReportResult } from "./findings/result.ts";
import type { UsageResult } from "./findings/usage-result.ts";
import { MODES } from "./prompt/prompt.ts";
import { formatJson, publicResult } from "./reporters/json.ts";

// Results pass through JSON, so that they are what the command prints and share no object with the engine.

export type {
  CostOptions,
  CostResult,
  LintOptions,
  LintResult,
  ReportOptions,
  ReportResult,
  UsageOptions,
  UsageResult,
};
export { UsageError };

/** What `agent-budget lint --format json` prints. Rejects with a `UsageError` for a wrong option or config. */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  return JSON.parse(formatJson(publicResult(lintOnDisk(options))));
}

/** What `agent-budget report --format json` prints. Rejects with a `UsageError` for a wrong option or config. */
export async function report(options: ReportOptions = {}): Promise<ReportResult> {
  const { mode } = options;
  if (mode !== undefined && !MODES.includes(mode))
    throw new UsageError(`Unknown mode "${mode}". ${suggest(mode, MODES)}`);
  return JSON.parse(formatJson(reportOnDisk(options)));
}

/** What `agent-budget cost --format json` prints. Rejects with a `UsageError` for a wrong option or config. */
export async function cost(options: CostOptions = {}): Promise<CostResult> {
  return JSON.parse(formatJson((await costOnDisk(options)).result));
}

/** What `agent-budget usage --format json` prints. Rejects with a `UsageError` for a wrong option or config. */
export async function usage(options: UsageOptions = {}): Promise<UsageResult> {
  return JSON.parse(formatJson(await usageOnDisk(options)));
}

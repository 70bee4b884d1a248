import type { DetailedLintResult, LintResult, ReportResult } from "../findings/result.ts";
import type { WhyResult } from "../findings/why-result.ts";
import { redactAll } from "../parse/secrets.ts";
import { inertJson } from "./alerts.ts";

/** Leaves out what only our own reporters need, since every field that we show is one that we must keep. */
export function publicResult(result: DetailedLintResult): LintResult {
  const findings = result.findings.map(
    ({ rule, severity, path, line, column, endLine, agents, startFolders, message, help, cause }) => ({
      rule,
      severity,
      path,
      line,
      column,
      endLine,
      agents,
      startFolders,
      message,
      help,
      ...(cause && { cause }),
    }),
  );
  return { ...result, findings };
}

export function formatJson(result: LintResult | ReportResult | WhyResult): string {
  return inertJson(redactAll(result));
}

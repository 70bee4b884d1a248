import type { Linted } from "../findings/result.ts";
import { alertsOf, inertJson } from "./alerts.ts";

const SEVERITIES = { error: "major", warning: "minor", info: "info" } as const;

/** A GitLab Code Quality report. */
export function formatGitlab({ findings }: Linted): string {
  return inertJson(
    alertsOf(findings).map(({ description, rule, fingerprint, severity, path, line }) => ({
      description,
      check_name: rule,
      fingerprint,
      severity: SEVERITIES[severity],
      location: { path, lines: { begin: line } },
    })),
  );
}

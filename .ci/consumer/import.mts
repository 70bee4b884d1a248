import { type LintOptions, type LintResult, lint, type ReportResult, report, UsageError } from "agent-budget";
import schema from "agent-budget/schema.json" with { type: "json" };

const options: LintOptions = { agents: ["codex"] };
const linted: LintResult = await lint(options);
const reported: ReportResult = await report({ ...options, mode: "interactive" });
// @ts-expect-error A mode is one of a few words.
const refusal: unknown = await report({ mode: "nightly" }).catch((error) => error);

if (!(refusal instanceof UsageError)) throw new Error("A wrong mode gave no UsageError.");
if (linted.prompts[0].tokens.total !== reported.prompts[0].tokens.total) throw new Error("lint and report disagree.");
if (!schema.properties.budget) throw new Error("The schema has no budget.");

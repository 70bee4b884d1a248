import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { type ExpectedType, nodesAt, typeProblems } from "../shared/config-types.ts";
import { consequence } from "../shared/problems.ts";
import { CLAUDE_CODE } from "./data.ts";

/** Each was seen to void the file. Other keys, such as `effortLevel`, cost only themselves. */
const TYPES: Readonly<Record<string, ExpectedType>> = {
  alwaysThinkingEnabled: "boolean",
  autoCompactEnabled: "boolean",
  autoMemoryDirectory: "string",
  autoMemoryEnabled: "boolean",
  claudeMdExcludes: "strings",
  cleanupPeriodDays: "number",
  disableAllHooks: "boolean",
  disableBundledSkills: "boolean",
  disableWorkflows: "boolean",
  enableAllProjectMcpServers: "boolean",
  env: "object",
  includeCoAuthoredBy: "boolean",
  includeGitInstructions: "boolean",
  language: "string",
  model: "string",
  outputStyle: "string",
  "permissions.allow": "array",
  "permissions.deny": "array",
  skillListingBudgetFraction: "number",
  skillListingMaxDescChars: "number",
  "skillOverrides.*": ["on", "name-only", "user-invocable-only", "off"],
};

function voids(node: ConfigNode, subject: string, fault: string, text: string): Problem {
  const message: Message = (agents) => [`${fault} ${consequence("discards", agents)}`];
  return { kind: "invalid-config", agent: CLAUDE_CODE, at: node.place, subject, message, remedy: { text } };
}

/** The faults for which Claude Code drops a whole settings file. */
export function voidingProblems(settings: ConfigNode): Problem[] {
  const name = "skillListingBudgetFraction";
  return [
    ...typeProblems(CLAUDE_CODE, settings, TYPES, "discards"),
    ...nodesAt(settings, name)
      .filter(({ number = 0 }) => number > 1)
      .map((node) => voids(node, name, `A ${name} above 1`, "Write it as a share of the window: 0.02 for 2%.")),
    ...nodesAt(settings, "hooks.PreToolUse.*")
      .filter((group) => group.type === "object" && group.get("hooks")?.type !== "array")
      .map((group) =>
        voids(
          group,
          "hooks.PreToolUse",
          "A PreToolUse entry with no list of hooks",
          'Put its commands in a list under "hooks".',
        ),
      ),
  ];
}

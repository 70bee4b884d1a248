import { cached, oncePer, sum } from "../../base/collections.ts";
import type { Setup } from "./setup.ts";
import {
  builtinTools,
  GIT_GUIDE_TOKENS,
  SEARCH_TOOLS,
  SESSION_TOOLS,
  TOOL_SEARCH_TOKENS,
  WORKFLOW_GUIDE_TOKENS,
} from "./tool-data.ts";

interface ToolTokens {
  deferring: number;
  eager: number;
}

const countsOf = oncePer((_: Setup) => new Map<boolean, ToolTokens>());

/** o200k tokens of the built-in tools' definitions, with tool search on and off. */
export function toolTokens(setup: Setup, hasWorkflowSkill: boolean): ToolTokens {
  return cached(countsOf(setup), hasWorkflowSkill, () => countTools(setup, hasWorkflowSkill));
}

function countTools(setup: Setup, hasWorkflowSkill: boolean): ToolTokens {
  const { context, model, isInteractive, hasGitGuide } = setup;
  const allows = (name: string): boolean =>
    setup.allows(name) && !(context.mode === "subagent" && SESSION_TOOLS.includes(name));
  const hasWorkflows = setup.hasWorkflows && allows("Workflow");
  const hasShell = allows("Bash");
  const isOffered = (name: string): boolean =>
    allows(name) && (name !== "Workflow" || hasWorkflows) && (name !== "Monitor" || hasShell);
  const tools = Object.entries(builtinTools())
    .filter(([name]) => isOffered(name))
    .map(([, { tokens, interactive = tokens, isDeferred }]) => {
      const [short, long] = isInteractive ? interactive : tokens;
      return { tokens: { short, long }[model.length], isDeferred };
    });
  const eager =
    sum(tools, ({ tokens }) => tokens) +
    (hasWorkflows && !hasWorkflowSkill ? WORKFLOW_GUIDE_TOKENS : 0) +
    (hasShell ? 0 : sum(Object.entries(SEARCH_TOOLS), ([name, tokens]) => (allows(name) ? tokens : 0))) -
    (hasShell && !hasGitGuide ? GIT_GUIDE_TOKENS[model.length] : 0);
  const deferred = sum(tools, ({ tokens, isDeferred }) => (isDeferred ? tokens : 0));
  return { eager, deferring: eager - deferred + TOOL_SEARCH_TOKENS };
}

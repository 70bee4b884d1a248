import type { AgentContext, Outcome } from "../../shared/agent.ts";
import { DOCS_VERSION, documentedOutcome } from "../../shared/documented.ts";
import { modeAssumptions } from "../../shared/modes.ts";
import { COPILOT } from "../data.ts";
import { misplacedFiles } from "../misplaced.ts";
import { uncheckedSettings } from "./config.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import { loadRules } from "./rules.ts";
import { listSkills } from "./skills.ts";
import { listPrompts, listSubagents } from "./subagents.ts";

/** Chat in VS Code, opened at the root. A version that the user names is the CLI's. */
export function modelVsCode(context: AgentContext): Outcome {
  const { tree, mode } = context;
  const outcome = documentedOutcome(
    COPILOT,
    { ...context, version: undefined },
    tree.root,
    [
      { assumed: modeAssumptions(mode), unchecked: uncheckedSettings(tree), passedOver: misplacedFiles(tree) },
      loadServers(context),
      loadInstructions(context),
      loadRules(context),
      listSkills(context),
      listSubagents(context),
      listPrompts(context),
    ],
    { version: DOCS_VERSION, claim: "VS Code follows its docs" },
  );
  const prompts = outcome.prompts.map((prompt) => ({
    ...prompt,
    profile: "VS Code",
    notCounted: prompt.notCounted.map((what) => what.replace(/^its own/, "VS Code's own")),
  }));
  return { ...outcome, prompts };
}

import type { ConfigNode } from "../../parse/node.ts";
import type { AgentName, Prompt } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { flagModel, wholeReads } from "../shared/documented.ts";
import { settingOf } from "../shared/settings.ts";
import { builtinSource } from "../shared/sources.ts";
import { matchFiles } from "./files.ts";
import { loadInstructions } from "./instructions.ts";

function model(agent: AgentName, config: ConfigNode, context: AgentContext, cwd: string): Outcome {
  const { files, problems, notCounted } = matchFiles(context.tree, agent, config.get("files")?.items ?? []);
  const { sources, budgets } = loadInstructions(files, config);
  const builtin = config.get("builtinTokens")?.number;
  const prompt: Prompt = {
    agent,
    version: context.version ?? "",
    cwd,
    mode: context.mode,
    sources: [...(builtin ? [builtinSource("builtinTokens", builtin)] : []), ...sources, ...wholeReads(context)],
    passedOver: [],
    budgets,
    settings: { ...flagModel(context), caching: settingOf("caching", { mode: "automatic" }) },
    estimate: countTokens,
    assumed: ["that it works as customAgents says", "automatic prefix caching"],
    notCounted: [...(builtin === undefined ? ["its own prompt (set builtinTokens)"] : []), ...notCounted],
  };
  return { prompts: [prompt], problems };
}

/** The agents described under `customAgents` in our config, which has passed its schema. */
export function customAgents(described: ConfigNode | undefined): Agent[] {
  return (described?.entries ?? []).map(([name, config]) => {
    const agent = { id: `custom:${name}`, name };
    return { ...agent, marks: "", detect: () => true, model: (context, cwd) => model(agent, config, context, cwd) };
  });
}

import type { ConfigNode } from "../../parse/node.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import { automaticCaching } from "../../prompt/routes.ts";
import type { Settings } from "../../prompt/settings.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { flagModel, wholeReads } from "../shared/documented.ts";
import { buildPrompt } from "../shared/loaded.ts";
import { settingOf } from "../shared/settings.ts";
import { builtinSource } from "../shared/sources.ts";
import { matchFiles } from "./files.ts";
import { loadInstructions } from "./instructions.ts";

function model(agent: AgentName, config: ConfigNode, context: AgentContext, cwd: string): Outcome {
  const matched = matchFiles(context.tree, agent, config.get("files")?.items ?? []);
  const builtin = config.get("builtinTokens")?.number;
  const settings: Settings = {
    ...flagModel(context),
    caching: settingOf("caching", automaticCaching(context.model ?? "")),
  };
  return buildPrompt(
    { agent, version: context.version ?? "", cwd, mode: context.mode, settings, estimate: countTokens },
    [
      {
        sources: builtin ? [builtinSource("builtinTokens", builtin)] : [],
        assumed: ["that it works as customAgents says", "automatic prefix caching"],
        notCounted: builtin === undefined ? ["its own prompt (set builtinTokens)"] : [],
      },
      matched,
      loadInstructions(matched.files, config),
      { sources: wholeReads(context) },
    ],
  );
}

/** The agents described under `customAgents` in our config, which has passed its schema. */
export function customAgents(described: ConfigNode | undefined): Agent[] {
  return (described?.entries ?? []).map(([name, config]) => {
    const agent = { id: `custom:${name}`, name };
    return { ...agent, marks: [], detect: () => true, model: (context, cwd) => model(agent, config, context, cwd) };
  });
}

import type { Agent, AgentContext } from "../../src/agents/shared/agent.ts";
import { absolute, type Files, type Options, sessionOf } from "./memory.ts";

export function contextOf(files: Files, options: Options = {}): AgentContext {
  const { tree, env, toolsOf = () => undefined } = sessionOf(files, options).setup;
  const reads = options.reads?.map(absolute) ?? [];
  return { tree, env, toolsOf, isOwn: () => true, mode: options.mode ?? "interactive", model: options.model, reads };
}

/** Starts an agent among these files, and gives its first prompt with its problems. */
export const modelled =
  (agent: Agent) =>
  (files: Files, options: Options = {}) => {
    const context = contextOf(files, options);
    const {
      prompts: [prompt],
      problems,
    } = agent.model(context, absolute(options.cwd ?? "."));
    if (!prompt) throw new Error(`${agent.name} gave no prompt`);
    return {
      ...prompt,
      problems,
      sourceOf: (path: string) => prompt.sources.find((source) => source.path === absolute(path)),
      /** The passed-over files that a rule would report. */
      reported: prompt.passedOver.filter(({ remedy }) => remedy).map(({ path }) => context.tree.show(path)),
    };
  };

// For agents that we know from a description alone: their vendor's pages, or the user's config.
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, PassedOver, Prompt, Source } from "../../prompt/prompt.ts";
import type { Settings } from "../../prompt/settings.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext, Outcome } from "./agent.ts";
import { modelSetting } from "./settings.ts";
import { fileSource } from "./sources.ts";

/** When the vendors' pages were read. It stands in for a version. */
export const DOCS_VERSION = "docs-2026-12";

/** What one kind of file adds to a prompt. */
export interface Loaded {
  sources?: readonly Source[];
  passedOver?: readonly PassedOver[];
  problems?: readonly Problem[];
  assumed?: readonly string[];
  notCounted?: readonly string[];
}

export function combine(parts: readonly Loaded[]): Required<Loaded> {
  return {
    sources: parts.flatMap(({ sources = [] }) => sources),
    passedOver: parts.flatMap(({ passedOver = [] }) => passedOver),
    problems: parts.flatMap(({ problems = [] }) => problems),
    assumed: [...new Set(parts.flatMap(({ assumed = [] }) => assumed))],
    notCounted: [...new Set(parts.flatMap(({ notCounted = [] }) => notCounted))],
  };
}

/** The files that the agent has read, where we know of no cap on a read. */
export function wholeReads({ tree, reads }: AgentContext): Source[] {
  const files = reads.flatMap((path) => tree.read(path) ?? []);
  return files.map((file) => fileSource(file, { kind: "other", load: "on-demand" }));
}

/** No file names the model, so only our own flag can. */
export function flagModel(context: AgentContext): Settings {
  return context.model ? { model: modelSetting(context, undefined, context.model) } : {};
}

/** A prompt with no built-in part and no limit that cuts. We have seen none of it, so nothing is an error. */
export function documentedOutcome(agent: AgentName, context: AgentContext, cwd: string, parts: Loaded[]): Outcome {
  const { sources, passedOver, problems, assumed, notCounted } = combine(parts);
  const prompt: Prompt = {
    agent,
    version: context.version ?? DOCS_VERSION,
    cwd,
    mode: context.mode,
    sources: [...sources, ...wholeReads(context)],
    passedOver: passedOver.map((passed) => ({ maxSeverity: "warning", ...passed })),
    budgets: [],
    settings: flagModel(context),
    estimate: countTokens,
    assumed: ["that it follows its docs (we have no recording)", ...assumed],
    notCounted: ["its own prompt and tools (size unknown)", ...notCounted],
  };
  return { prompts: [prompt], problems: problems.map((problem) => ({ maxSeverity: "warning", ...problem })) };
}

import type { AgentName, Source } from "../../prompt/prompt.ts";
import type { Settings } from "../../prompt/settings.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext, Outcome } from "./agent.ts";
import type { Loaded } from "./loaded.ts";
import { buildPrompt, merged } from "./loaded.ts";
import { modelSetting } from "./settings.ts";
import { fileSource } from "./sources.ts";

/** When the vendors' pages were read. It stands in for a version. */
export const DOCS_VERSION = "docs-2026-12";

/** The files that the agent has read, where we know of no cap on a read. */
export function wholeReads({ tree, reads }: AgentContext): Source[] {
  const files = reads.flatMap((path) => tree.read(path) ?? []);
  return files.map((file) => fileSource(file, { kind: "other", load: "on-demand" }));
}

/** No file names the model, so only our own flag can. */
export function flagModel(context: AgentContext): Settings {
  return context.model ? { model: modelSetting(context, undefined, context.model) } : {};
}

/** A prompt with no built-in part. We have seen none of it, so nothing is an error. */
export function documentedOutcome(
  agent: AgentName,
  context: AgentContext,
  cwd: string,
  parts: Loaded[],
  known = { version: DOCS_VERSION, claim: "it follows its docs" },
): Outcome {
  const { passedOver, problems, ...rest } = merged(parts);
  const version = context.version ?? known.version;
  return buildPrompt({ agent, version, cwd, mode: context.mode, settings: flagModel(context), estimate: countTokens }, [
    {
      assumed: [`that ${known.claim} (we have no recording)`],
      notCounted: ["its own prompt and tools (size unknown)"],
    },
    rest,
    {
      sources: wholeReads(context),
      passedOver: passedOver.map((passed) => ({ maxSeverity: "warning", ...passed })),
      problems: problems.map((problem) => ({ maxSeverity: "warning", ...problem })),
    },
  ]);
}

import { count } from "../../base/words.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import type { ActiveAgent } from "./active-agent.ts";
import { BASE_PROMPTS, OPENCODE, OTHER_BASE_PROMPT, SIZES } from "./data.ts";
import { FILE_PLACEHOLDER, fillVariables, referencedPath } from "./placeholders.ts";

function ownPrompt({ config, agent }: ActiveAgent): Source[] {
  const { tree, env } = config.context;
  const written = config.root.get("agent", agent, "prompt");
  if (!written?.string) return [];
  const { file, place } = written;
  if (file.path.endsWith(".md")) {
    return [
      fileSource(file, { kept: [[frontmatterOf(file)?.bodyStart ?? 0, file.text.length]], text: written.string }),
    ];
  }
  // Splitting on a pattern with one group gives text and paths in turn.
  return fillVariables(written.string, env)
    .split(FILE_PLACEHOLDER)
    .flatMap((part, index) => {
      if (index % 2 === 0)
        return part ? [fileSource(file, { name: `agent.${agent}.prompt`, kept: [], text: part })] : [];
      const included = tree.read(referencedPath(tree, file, part));
      return included ? [fileSource(included, { text: included.text.trim(), importedBy: [place] })] : [];
    });
}

/** The running agent's own prompt takes the place of the built-in one. */
export function basePrompt(active: ActiveAgent): Loaded {
  const { config, agent, model } = active;
  const match = BASE_PROMPTS.find(([pattern]) => pattern.test(model.id));
  const tokens = match?.[1] ?? OTHER_BASE_PROMPT;
  const [sources, written] = [ownPrompt(active), config.root.get("agent", agent, "prompt")];
  if (!written || sources.length === 0) {
    const assumed = match && !match[1] ? ["a base prompt of the usual size"] : [];
    return { sources: [builtinSource("base prompt", tokens)], assumed };
  }
  const replaced: Problem = {
    kind: "ignored-setting",
    agent: OPENCODE,
    at: written.place,
    subject: "agent.build.prompt",
    message: (agents) => [`This prompt replaces the ${count(tokens, "token")} of built-in guidance in ${agents}`],
    remedy: { text: "If it was meant to add to them, move the text to AGENTS.md." },
    maxSeverity: "info",
  };
  return { sources, problems: agent === "build" ? [replaced] : [] };
}

/** It holds the date, and stands before all instructions and skills. */
export function environmentSource(cwd: string, root: string): Source {
  const tokens = SIZES.environment + countTokens(` ${cwd}`) + countTokens(` ${root}`);
  return builtinSource("environment", tokens, { changes: { when: "every day" } });
}

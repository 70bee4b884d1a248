import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { fileSource } from "../shared/sources.ts";
import { type CodexConfig, countAt } from "./config.ts";
import { BYTES_PER_TOKEN, type Model, OTHER_MODEL, TOOL_OUTPUT_LIMIT } from "./data.ts";

const MARKER_TOKENS = 8;

function readSource(file: TextFile, limit: number): Source {
  const options = { kind: "other", load: "on-demand" } as const;
  const wanted = file.bytes.length;
  if (wanted <= limit) return fileSource(file, options);
  const half = Math.floor(limit / 2);
  const headEnd = file.bytes.toString("utf8", 0, half).replace(/\uFFFD$/, "").length;
  const tailStart = file.text.length - file.bytes.toString("utf8", wanted - half).replace(/^\uFFFD+/, "").length;
  const claims = [{ path: file.path, wanted, spent: limit }];
  const budget = budgetOf({ name: "a command's output", covers: "file", unit: "byte", limit, claims });
  const kept = [
    [0, headEnd],
    [tailStart, file.text.length],
  ] as const;
  return fileSource(file, { ...options, kept, wrapperTokens: MARKER_TOKENS, cut: { budget, amount: wanted - limit } });
}

/** Codex reads files through the shell. Long output loses its middle, and no instruction file comes with it. */
export function loadReads({ tree, reads }: AgentContext, config: CodexConfig, model: Model): Source[] {
  const chosen = countAt(config, "tool_output_token_limit");
  const byDefault = model === OTHER_MODEL ? TOOL_OUTPUT_LIMIT : TOOL_OUTPUT_LIMIT * BYTES_PER_TOKEN;
  const limit = chosen === undefined ? byDefault : Math.min(chosen, TOOL_OUTPUT_LIMIT) * BYTES_PER_TOKEN;
  return reads.flatMap((path) => tree.read(path) ?? []).map((file) => readSource(file, limit));
}

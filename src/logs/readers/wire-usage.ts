import type { Tokens } from "../log.ts";
import { asRow, type Row } from "../row.ts";
import { asCount, asNullableCount, checkedTokens } from "../token-counts.ts";

// Each gives nothing for usage that is not in its provider's form.

export function anthropicTokens(usage: Row): Tokens | undefined {
  if (usage.input_tokens === undefined) return undefined;
  const writes = asRow(usage.cache_creation);
  const cacheWrite1h = asNullableCount(writes.ephemeral_1h_input_tokens);
  return checkedTokens({
    input: asCount(usage.input_tokens),
    cacheRead: asNullableCount(usage.cache_read_input_tokens),
    cacheWrite: asNullableCount(
      usage.cache_creation_input_tokens ?? cacheWrite1h + asNullableCount(writes.ephemeral_5m_input_tokens),
    ),
    cacheWrite1h,
    output: asCount(usage.output_tokens),
    reasoning: asNullableCount(asRow(usage.output_tokens_details).thinking_tokens),
  });
}

type Counts<Name extends string> = Readonly<Record<Name, unknown>>;

/** OpenAI's way: the prompt includes what was read and written, and the output includes the reasoning. */
export function inclusiveTokens(
  counts: Counts<"prompt" | "read" | "written" | "output" | "reasoning">,
): Tokens | undefined {
  if (counts.prompt === undefined) return undefined;
  const [cacheRead, cacheWrite] = [asNullableCount(counts.read), asNullableCount(counts.written)];
  return checkedTokens({
    input: asCount(counts.prompt) - cacheRead - cacheWrite,
    cacheRead,
    cacheWrite,
    cacheWrite1h: 0,
    output: asCount(counts.output),
    reasoning: asNullableCount(counts.reasoning),
  });
}

/** Google's way: the prompt includes what was cached but not what tools added, and the output leaves out the thoughts. */
export function googleTokens(counts: Counts<"prompt" | "cached" | "tool" | "output" | "thoughts">): Tokens | undefined {
  if (counts.prompt === undefined) return undefined;
  const [cacheRead, reasoning] = [asNullableCount(counts.cached), asNullableCount(counts.thoughts)];
  return checkedTokens({
    input: asCount(counts.prompt) - cacheRead + asNullableCount(counts.tool),
    cacheRead,
    cacheWrite: 0,
    cacheWrite1h: 0,
    output: asCount(counts.output) + reasoning,
    reasoning,
  });
}

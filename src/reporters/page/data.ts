import { compareText, sum } from "../../base/collections.ts";
import type { PageData, PageFinding } from "../../findings/page-data.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { lossOf } from "./loss.ts";

export const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const texts = new Map(data.files);
export const findings = data.blocks.flatMap((block) => block.findings);

const pick = <Item>(items: readonly Item[], indexes: readonly number[]): Item[] =>
  indexes.flatMap((index) => items[index] ?? []);

/** Ranked by loss, then by size. */
export const prompts: PromptDetail[] = data.prompts
  .map((prompt) => ({
    ...prompt,
    sources: pick(data.sources, prompt.sources),
    budgets: pick(data.budgets, prompt.budgets),
    passedOver: pick(data.passedOver, prompt.passedOver),
  }))
  .sort((a, b) => {
    const [first, second] = [lossOf(a), lossOf(b)];
    const byLoss = second.lines - first.lines || second.parts - first.parts;
    return byLoss || b.tokens.total - a.tokens.total || compareText(a.cwd, b.cwd);
  });

export const agentOf = ({ agentName, version }: PromptDetail): string => `${agentName} ${version}`.trim();
export const titleOf = (prompt: PromptDetail): string =>
  agentOf(prompt) + (prompt.profile ? ` (${prompt.profile})` : "");
export const folderOf = ({ cwd }: PromptDetail): string => (cwd === "." ? "the root" : cwd);
export const labelOf = ({ path, name, kind }: SourceDetail): string =>
  kind === "mcp" ? `MCP server ${name}` : (path ?? name ?? "");
export const tokensOf = (parts: readonly { tokens: number }[]): number => sum(parts, ({ tokens }) => tokens);

export function happensIn(finding: PageFinding, { agent, version, profile, cwd }: PromptDetail): boolean {
  return finding.prompts.some(
    (id) => id.agent === agent && id.version === version && id.profile === profile && id.cwd === cwd,
  );
}

import type { ManifestSummary } from "../findings/result.ts";
import type { DescriptionCap } from "../findings/rule.ts";
import type { Manifest } from "../manifests/manifest.ts";
import { toolsOver } from "../manifests/size.ts";

export function summarizeManifest(
  { kind, list }: Manifest,
  path: string,
  caps: readonly DescriptionCap[],
): ManifestSummary {
  if (!list) return { path, kind, tools: null, tokens: null, descriptionCaps: [], notCounted: [] };
  return {
    path,
    kind,
    tools: list.tools.length,
    tokens: list.tokens,
    descriptionCaps: caps.map(({ agent, limit }) => ({
      agent: agent.id,
      agentName: agent.name,
      limit,
      toolsOver: toolsOver(list.tools, limit).length,
    })),
    notCounted: list.notCounted ? [list.notCounted] : [],
  };
}

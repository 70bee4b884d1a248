import type { Session } from "../engine/session.ts";
import type { ManifestSummary } from "../findings/result.ts";
import type { Earlier } from "../findings/rule.ts";
import { growthOfList } from "../manifests/growth.ts";
import type { Manifest } from "../manifests/manifest.ts";
import { toolsOver } from "../manifests/size.ts";
import { costsOfList } from "./describe-servers.ts";

export function summarizeManifest(session: Session, manifest: Manifest, earlier?: Required<Earlier>): ManifestSummary {
  const { kind, list } = manifest;
  const path = session.tree.show(manifest.path);
  if (!list) return { path, kind, tools: null, tokens: null, agents: [], descriptionCaps: [], notCounted: [] };
  return {
    path,
    kind,
    tools: list.tools.length,
    tokens: list.tokens,
    ...(earlier && growthOfList(earlier.manifestOf(manifest.path)?.list, list)),
    agents: costsOfList(session, list),
    descriptionCaps: session.analyze().descriptionCaps.map(({ agent, limit }) => ({
      agent: agent.id,
      agentName: agent.name,
      limit,
      toolsOver: toolsOver(list.tools, limit).length,
    })),
    notCounted: list.notCounted ? [list.notCounted] : [],
  };
}

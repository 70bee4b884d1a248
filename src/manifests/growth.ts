import { type ToolChange, tokensByName, toolChanges } from "../prompt/tool-changes.ts";
import type { ManifestTools } from "./manifest.ts";
import { tokensOfTool } from "./size.ts";

export interface ListGrowth {
  previousTokens: number;
  changes: ToolChange[];
}

/** How a manifest's tools differ from those that it listed before. A new manifest listed none. */
export function growthOfList(before: ManifestTools | undefined, after: ManifestTools): ListGrowth {
  return {
    previousTokens: before?.tokens ?? 0,
    changes: toolChanges(tokensByName(before?.tools ?? [], tokensOfTool), tokensByName(after.tools, tokensOfTool)),
  };
}

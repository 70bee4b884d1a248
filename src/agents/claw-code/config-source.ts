import type { ConfigNode } from "../../parse/node.ts";
import { toRanges } from "../../prompt/lines.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { fileSource } from "../shared/sources.ts";
import { type ClawConfig, leavesOf } from "./config.ts";
import { SIZES } from "./data.ts";

/** The plain value with only these leaves in it; undefined when none is left. */
function pruned(node: ConfigNode, kept: ReadonlySet<ConfigNode>): unknown {
  if (kept.has(node)) return node.value;
  const items = node.items.map((item) => pruned(item, kept)).filter((value) => value !== undefined);
  const entries = node.entries
    .map(([key, value]) => [key, pruned(value, kept)])
    .filter(([, value]) => value !== undefined);
  if (items.length) return items;
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function layerSource(layer: ConfigNode, kept: ReadonlySet<ConfigNode>): Source {
  const { file } = layer;
  const isOverridden = (leaf: ConfigNode): boolean =>
    !kept.has(leaf) && leaf.type !== "object" && leaf.type !== "array";
  const lost = new Set(
    leavesOf(layer)
      .filter(isOverridden)
      .map(({ place }) => place.line),
  );
  const lines = Array.from({ length: file.lineCount }, (_, index) => index + 1).filter((line) => !lost.has(line));
  const text = JSON.stringify(pruned(layer, kept) ?? {});
  const wrapperTokens = SIZES.configLine + countTokens(file.path);
  return { ...fileSource(file, { kind: "other", name: "config", text, wrapperTokens }), sentLines: toRanges(lines) };
}

/** The merged config goes into the prompt with nothing hidden. Each file is a source for the values that it wins. */
export function configSources({ layers, root }: ClawConfig): Source[] {
  const kept = new Set(root && leavesOf(root));
  return layers.map((layer) => layerSource(layer, kept));
}

import { distance } from "fastest-levenshtein";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { nodesAt } from "../shared/config-types.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { AGENTS } from "./config-checks.ts";
import { OPENCLAW, RETENTIONS } from "./data.ts";

const inAgents = (key: string): string[] => AGENTS.map((agent) => `${agent}.${key}`);
const paramsIn = (config: ConfigNode): ConfigNode[] =>
  [...inAgents("params"), ...inAgents("models.*.params")].flatMap((key) => nodesAt(config, key));

/** The remedy for a key that is a slip of the pen away from a known one. */
export function renaming(parent: ConfigNode, node: ConfigNode, known: readonly string[]): Remedy | undefined {
  const plain = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");
  const key = plain(String(node.key.at(-1)));
  const slips = (name: string): number => distance(plain(name), key);
  const [meant] = known
    .filter((name) => slips(name) <= Math.min(2, Math.floor(name.length / 5)))
    .toSorted((a, b) => slips(a) - slips(b));
  if (!meant) return undefined;
  // Only the author knows which of the two values is meant.
  if (parent.get(meant)) return { text: `Remove it: ${meant} is set too.` };
  const renamed = { path: node.file.path, key: [...node.key.slice(0, -1), meant], value: node.value };
  return { text: `Rename it to ${meant}.`, edits: [setKeyAt(node), renamed] };
}

/** Among `params`, OpenClaw takes any key. */
export function misspeltParams(config: ConfigNode): Problem[] {
  const meant = "cacheRetention";
  return paramsIn(config).flatMap((params) =>
    params.entries.flatMap(([key, node]) => {
      const remedy = key === meant ? undefined : renaming(params, node, [meant]);
      return remedy ? ignoredSetting(OPENCLAW, node, `It looks like a misspelling of ${meant}.`, remedy) : [];
    }),
  );
}

function ignoredRetention(node: ConfigNode): Problem[] {
  const written = node.string ?? "";
  if (RETENTIONS.includes(written) || written.includes("${")) return [];
  const remedy =
    written === "1h" || distance(written.toLowerCase(), "long") < Math.min(3, distance(written.toLowerCase(), "none"))
      ? { text: 'Set it to "long".', edits: [setKeyAt(node, "long")] }
      : { text: "Remove it, or choose one of those." };
  return [ignoredSetting(OPENCLAW, node, 'Only "none", "short" and "long" are understood.', remedy)];
}

/** Values that OpenClaw accepts, and that do not do what they seem to. */
export function ignoredValues(config: ConfigNode): Problem[] {
  const problems = paramsIn(config)
    .flatMap((params) => params.get("cacheRetention") ?? [])
    .flatMap(ignoredRetention);
  const bundled = config.get("skills", "allowBundled");
  if (bundled?.strings?.length !== 0) return problems;
  const text = "Remove it. To do without bundled skills, name the ones that you want in agents.defaults.skills.";
  const why = "An empty list allows every bundled skill.";
  return [...problems, ignoredSetting(OPENCLAW, bundled, why, { text })];
}

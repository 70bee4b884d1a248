import { distance } from "fastest-levenshtein";
import { quote } from "../../base/words.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { nodesAt } from "../shared/config-types.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { AGENTS, TOOLS } from "./config-checks.ts";
import { OPENCLAW, RETENTIONS } from "./data.ts";

const inAgents = (key: string): string[] => AGENTS.map((agent) => `${agent}.${key}`);
const paramsIn = (config: ConfigNode): ConfigNode[] =>
  [...inAgents("params"), ...inAgents("models.*.params")].flatMap((key) => nodesAt(config, key));

/** The keys that we read which are long enough for a near miss to be no other key. OpenClaw knows many more. */
const KEYS: readonly (readonly [parents: readonly string[], keys: readonly string[]])[] = [
  [
    AGENTS,
    [
      "workspace",
      "heartbeat",
      "compaction",
      "bootstrapMaxChars",
      "bootstrapTotalMaxChars",
      "contextInjection",
      "contextLimits",
      "contextPruning",
      "contextTokens",
      "imageMaxDimensionPx",
      "skipBootstrap",
      "skipOptionalBootstrapFiles",
      "startupContext",
      "thinkingDefault",
    ],
  ],
  [inAgents("heartbeat"), ["activeHours", "isolatedSession", "lightContext"]],
  [inAgents("compaction"), ["postCompactionSections"]],
  [inAgents("contextLimits"), ["memoryGetMaxChars", "postCompactionMaxChars"]],
  [inAgents("startupContext"), ["maxFileChars", "maxTotalChars"]],
  [TOOLS, ["alsoAllow", "toolSearch"]],
  [["skills"], ["allowBundled"]],
  [["skills.limits"], ["maxSkillsInPrompt", "maxSkillsPromptChars"]],
  [["models.providers.*.models.*.cost"], ["cacheRead", "cacheWrite", "tieredPricing"]],
];

function nearMisses(
  parent: ConfigNode,
  keys: readonly string[],
): { node: ConfigNode; meant: string; remedy: Remedy }[] {
  return parent.entries.flatMap(([key, node]) => {
    const meant = keys.find((known) => distance(known.toLowerCase(), key.toLowerCase()) <= (known.length < 12 ? 1 : 2));
    if (!meant || keys.includes(key)) return [];
    // Only the author knows which of the two values is meant.
    if (parent.get(meant)) return { node, meant, remedy: { text: `Remove it: ${meant} is set too.` } };
    const renamed = { path: node.file.path, key: [...node.key.slice(0, -1), meant], value: node.value };
    return { node, meant, remedy: { text: `Rename it to ${meant}.`, edits: [setKeyAt(node), renamed] } };
  });
}

/** OpenClaw rejects an unknown key, except among `params`. A newer version may know this one, so it is no error. */
export function misspeltKeys(config: ConfigNode): Problem[] {
  const rejected = KEYS.flatMap(([parents, keys]) =>
    parents.flatMap((parent) => nodesAt(config, parent)).flatMap((parent) => nearMisses(parent, keys)),
  ).map(({ node, meant, remedy }): Problem => {
    const key = String(node.key.at(-1));
    const message: Message = (agents) => [
      `${quote(key)} looks like a misspelling of ${meant}`,
      `A key that it does not know stops ${agents} from starting.`,
    ];
    return {
      kind: "invalid-config",
      agent: OPENCLAW,
      at: node.place,
      subject: key,
      message,
      remedy,
      maxSeverity: "warning",
    };
  });
  const ignored = paramsIn(config)
    .flatMap((params) => nearMisses(params, ["cacheRetention"]))
    .map(({ node, meant, remedy }) =>
      ignoredSetting(OPENCLAW, node, `It looks like a misspelling of ${meant}.`, remedy),
    );
  return [...rejected, ...ignored];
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

import { list, number } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import { parseToml } from "../../parse/toml.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { misnamedKeys } from "./config-schema.ts";
import { CODEX, COMPACTION_SHARE, effortsOf, type Model, OTHER_MODEL, TOP_LEVEL_KEYS, USER_ONLY_KEYS } from "./data.ts";

const ignored = (node: ConfigNode, why: string, remedy: Remedy): Problem => ignoredSetting(CODEX, node, why, remedy);

/** In TOML, a key added at the end of the file belongs to the last table. */
function misplacedKeys(layer: ConfigNode, table: ConfigNode): Problem[] {
  return table.entries.flatMap(([key, node]) => {
    if (table === layer && (key === "profiles" || key === "agents")) return [];
    if (table === layer || !TOP_LEVEL_KEYS.includes(key)) return misplacedKeys(layer, node);
    const why = `It stands below the header [${keyName(table.key)}], so it belongs to that table.`;
    if (layer.get(key)) return ignored(node, why, { text: "Remove it: the top of the file sets it too." });
    const edits = [setKeyAt(node), { path: node.file.path, key: [key], value: node.value }];
    return ignored(node, why, { text: "Move it above the first table header.", edits, safe: true });
  });
}

/** What is dead in one file, whatever the other layers say. */
export function ignoredInLayer(layer: ConfigNode, isProject: boolean): Problem[] {
  const problems = [...misplacedKeys(layer, layer), ...misnamedKeys(layer)];
  const profiles = layer.get("profiles");
  if (profiles) {
    const text =
      "Move each profile to a file of its own, ~/.codex/NAME.config.toml, and choose it with --profile NAME.";
    problems.push(ignored(profiles, "Profiles are no longer read from tables.", { text }));
  }
  const userOnly = [
    ...USER_ONLY_KEYS.filter((key) => key !== "profiles").map((key) => layer.get(key)),
    layer.get("skills", "config"),
  ];
  for (const node of isProject ? userOnly : []) {
    if (node)
      problems.push(ignored(node, "A project's config cannot set it.", { text: "Move it to ~/.codex/config.toml." }));
  }
  for (const name of layer.get("project_doc_fallback_filenames")?.items.filter(({ string }) => string?.includes("/")) ??
    []) {
    const text = "Use a plain file name, or link the file to AGENTS.md.";
    problems.push(ignored(name, "A name with a slash never matches.", { text }));
  }
  return problems;
}

/** Project configs that wait for the user's trust. One that they refused is off on purpose. */
export function untrustedLayers({ tree }: AgentContext, folders: readonly string[]): Problem[] {
  return folders.flatMap((folder): Problem[] => {
    const file = tree.read(child(folder, "config.toml"));
    const first = file && parseToml(file).node?.entries[0]?.[1];
    if (!first) return [];
    return [
      {
        kind: "ignored-setting",
        agent: CODEX,
        at: first.place,
        message: (agents) => [
          `This whole file has no effect in ${agents}`,
          `Your own config does not trust this repository.`,
        ],
        remedy: {
          text: 'Trust it when Codex asks, or set trust_level = "trusted" for its path under [projects] in ~/.codex/config.toml.',
        },
      },
    ];
  });
}

/** Values that the model cannot take. */
export function ignoredForModel(
  get: (key: string) => ConfigNode | undefined,
  name: string,
  model: Model,
  window: number,
): Problem[] {
  const clamped = (key: string, most: number, why: string): Problem[] => {
    const node = get(key);
    if (!node || !(Number(node.number) > most)) return [];
    return [
      ignored(node, `It is held to ${number(most)}, ${why}.`, {
        text: `Set it to ${most} or less.`,
        edits: [setKeyAt(node, most)],
      }),
    ];
  };
  const problems = [
    ...clamped("model_context_window", model.maxWindow, `the most for ${name}`),
    ...clamped("model_auto_compact_token_limit", Math.floor(window * COMPACTION_SHARE), "90% of the context window"),
  ];
  const effort = get("model_reasoning_effort");
  const efforts = effortsOf(name);
  if (effort?.string && model !== OTHER_MODEL && !efforts.includes(effort.string)) {
    const why = `The catalog gives ${name} the efforts ${list(efforts)}; any other goes to the provider unchecked.`;
    problems.push(ignored(effort, why, { text: 'Set it to "medium".', edits: [setKeyAt(effort, "medium")] }));
  }
  return problems;
}

import { cached, oncePer } from "../../../base/collections.ts";
import { ancestors, child, resolveWritten } from "../../../files/paths.ts";
import { LENIENT_JSON, parseJson } from "../../../parse/json.ts";
import { type ConfigNode, mergeLayers } from "../../../parse/node.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { nearestMarked } from "../../shared/folders.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { unparsed } from "../../shared/problems.ts";
import { COPILOT } from "../data.ts";

/** The CLI, started in one folder. */
export interface Start {
  context: AgentContext;
  cwd: string;
  /** The git root, or without one the start folder. */
  top: string;
  /** Where it looks for skills and subagents, nearest first. */
  parents: readonly string[];
  /** ~/.copilot, unless COPILOT_HOME moves it. */
  home: string;
  /** The user's settings, over the state that the CLI keeps for itself. */
  settings?: ConfigNode;
  isTrusted: boolean;
  faults: Loaded;
}

const storeOf = oncePer((_: AgentContext) => new Map<string, unknown>());

/** Start folders that ask the same thing get the same object. */
export function shared<Value>(context: AgentContext, key: readonly unknown[], compute: () => Value): Value {
  return cached(storeOf(context), key.join("\0"), compute) as Value;
}

export function readSettings(context: AgentContext, path: string): Loaded & { node?: ConfigNode } {
  return shared(context, ["settings", path], () => {
    const file = context.tree.read(path);
    if (!file?.text.trim()) return {};
    const { node, fault } = parseJson(file, LENIENT_JSON);
    if (!fault) return { node };
    const { problems = [], unchecked } = unparsed(COPILOT, fault, "JSON", "discards");
    return { unchecked, problems: problems.map((problem) => ({ ...problem, maxSeverity: "warning" })) };
  });
}

export function startIn(context: AgentContext, cwd: string): Start {
  const { tree, env } = context;
  const home = resolveWritten(env.COPILOT_HOME || "~/.copilot", cwd, tree.home);
  const layers = ["config.json", "settings.json"].map((name) => readSettings(context, child(home, name)));
  const settings = mergeLayers(layers.map(({ node }) => node));
  const gitRoot = tree.seesOutside ? nearestMarked(tree, cwd) : (nearestMarked(tree, cwd) ?? tree.root);
  const trusted = settings?.get("trustedFolders")?.strings?.map((path) => resolveWritten(path, cwd, tree.home));
  return {
    context,
    cwd,
    top: gitRoot ?? cwd,
    parents: ancestors(cwd, gitRoot).filter((folder) => folder !== tree.home || folder === cwd),
    home,
    settings,
    isTrusted:
      !tree.seesOutside || env.COPILOT_ALLOW_ALL === "true" || ancestors(cwd).some((path) => trusted?.includes(path)),
    faults: merged(layers),
  };
}

import { oncePer } from "../../base/collections.ts";
import { basename, child, dirname, resolve } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { parseJson, STRICT_JSON } from "../../parse/json.ts";
import { ConfigNode, mergeLayers, type SyntaxFault } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { checkLayer, checkRulesImport } from "./config-checks.ts";
import { CLAW_CODE, PROJECT_CONFIGS } from "./data.ts";

export interface ClawConfig extends Loaded {
  /** Lowest first. */
  layers: ConfigNode[];
  /** The effective values, after all layers. */
  root: ConfigNode | undefined;
}

export function configHome({ tree, env }: AgentContext): string {
  return env.CLAW_CONFIG_HOME ? resolve(env.CLAW_CONFIG_HOME) : child(tree.home, ".claw");
}

/** The values that hold no others. */
export function leavesOf(node: ConfigNode): ConfigNode[] {
  const inner = [...node.items, ...node.entries.map(([, value]) => value)];
  return inner.length ? inner.flatMap(leavesOf) : [node];
}

/** Valid JSON that claw-code's own parser refuses. */
function refusal(node: ConfigNode): SyntaxFault | undefined {
  if (node.type !== "object") return { at: node.place, message: "the top level must be an object" };
  const fraction = leavesOf(node).find(({ number }) => number !== undefined && !Number.isInteger(number));
  return fraction && { at: fraction.place, message: "its parser takes only whole numbers" };
}

const parseLayer = oncePer((file: TextFile): Loaded & { node?: ConfigNode } => {
  if (/^\p{White_Space}*$/u.test(file.text)) return { node: new ConfigNode(new Map(), file) };
  const { node, fault = node && refusal(node) } = parseJson(file, STRICT_JSON);
  const effect = basename(file.path) === ".claw.json" ? "discards" : "stops";
  if (fault) return unparsed(CLAW_CODE, fault, "JSON", effect);
  return { node, problems: node ? checkLayer(node) : [] };
});

/** A project's config is read from the working directory alone. */
export function loadConfig(context: AgentContext, cwd: string): ClawConfig {
  const home = configHome(context);
  const paths = [
    child(dirname(home), ".claw.json"),
    child(home, "settings.json"),
    ...PROJECT_CONFIGS.map((name) => child(cwd, name)),
  ];
  const parsed = paths.flatMap((path) => context.tree.read(path) ?? []).map(parseLayer);
  const layers = parsed.flatMap(({ node }) => node ?? []);
  const root = mergeLayers(layers, "concatenate");
  return { ...merged([...parsed, { problems: checkRulesImport(root?.get("rulesImport")) }]), layers, root };
}

/** Whether another tool's rule files are loaded. */
export function importsRulesOf(tool: string, { root }: ClawConfig): boolean {
  const written = root?.get("rulesImport");
  return written?.strings?.some((name) => name.toLowerCase() === tool) ?? written?.string?.toLowerCase() !== "none";
}

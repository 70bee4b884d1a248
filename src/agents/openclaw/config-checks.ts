import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { nodesAt } from "../shared/config-types.ts";
import { consequence } from "../shared/problems.ts";
import { NEWEST, OPENCLAW, RETIRED_DEFAULTS, type Release } from "./data.ts";
import { secondsOf } from "./duration.ts";

const ENTRIES = ["agents.entries.*", "agents.list.*"];
export const AGENTS = ["agents.defaults", ...ENTRIES];

export function fatalProblem(node: ConfigNode, fault: string, remedy: Remedy): Problem {
  const message: Message = (agents) => [`${fault} ${consequence("stops", agents)}`];
  return { kind: "invalid-config", agent: OPENCLAW, at: node.place, subject: keyName(node.key), message, remedy };
}

function intervalProblems(config: ConfigNode): Problem[] {
  const text = 'Make it a duration such as "55m" or "2h", or "0m" for no heartbeat.';
  return AGENTS.flatMap((agent) => nodesAt(config, `${agent}.heartbeat.every`))
    .filter(({ string }) => string !== undefined && !string.includes("${") && secondsOf(string) === undefined)
    .map((node) => fatalProblem(node, `The value of ${keyName(node.key)}`, { text }));
}

function retiredProblems(config: ConfigNode): Problem[] {
  const text = `Version ${NEWEST} rejects it. Run "openclaw doctor --fix", which moves or removes it.`;
  return [...RETIRED_DEFAULTS.map((key) => `agents.defaults.${key}`), "heartbeat"].flatMap((key) =>
    nodesAt(config, key).map((node) => fatalProblem(node, `The retired key ${key}`, { text })),
  );
}

function ownershipProblems(config: ConfigNode): Problem[] {
  const entries = config.get("agents", "entries");
  if (!entries || entries.entries.length < 2) return [];
  const [first, second] = nodesAt(entries, "*.default").filter((node) => node.boolean);
  const isExplicit = config.get("agents", "ownership")?.string === "explicit";
  if (second)
    return [fatalProblem(second, "A second default agent", { text: "Keep default: true on one agent only." })];
  if (first && isExplicit) {
    return [fatalProblem(first, 'A default agent beside ownership "explicit"', { text: "Remove one of the two." })];
  }
  const text = 'Set agents.ownership to "explicit", or give one agent default: true.';
  return first || isExplicit ? [] : [fatalProblem(entries, "Having several agents and no default", { text })];
}

/** What keeps this version from starting, beyond the shape of its schema. */
export function checkConfig(config: ConfigNode, release: Release): Problem[] {
  if (config.type !== "object") {
    return [fatalProblem(config, "A config that is not an object", { text: "Put the settings between { and }." })];
  }
  return [
    ...intervalProblems(config),
    ...(release.rejectsRetiredKeys ? [...retiredProblems(config), ...ownershipProblems(config)] : []),
  ];
}

import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { type ExpectedType, nodesAt, typeProblems } from "../shared/config-types.ts";
import { consequence } from "../shared/problems.ts";
import { NEWEST, OPENCLAW, RETIRED_DEFAULTS, type Release } from "./data.ts";
import { secondsOf } from "./duration.ts";

type Types = Record<string, ExpectedType>;

function under(parents: readonly string[], types: Types): Types {
  return Object.fromEntries(
    parents.flatMap((parent) => Object.entries(types).map(([key, type]) => [`${parent}.${key}`, type])),
  );
}

const ENTRIES = ["agents.entries.*", "agents.list.*"];
export const AGENTS = ["agents.defaults", ...ENTRIES];
export const TOOLS = ["tools", ...ENTRIES.map((entry) => `${entry}.tools`)];

/** The keys that our model reads. OpenClaw knows many more. */
const TYPES: Types = {
  agents: "object",
  tools: "object",
  ...under(["agents"], { defaults: "object", entries: "object", list: "array" }),
  ...under(["agents.defaults"], {
    imageMaxDimensionPx: "positive",
    "compaction.postCompactionSections": "strings",
    skipBootstrap: "boolean",
    skipOptionalBootstrapFiles: "strings",
  }),
  ...under(AGENTS, {
    workspace: "string",
    bootstrapMaxChars: "positive",
    bootstrapTotalMaxChars: "positive",
    skills: "strings",
    heartbeat: "object",
    "heartbeat.every": "string",
    "heartbeat.lightContext": "boolean",
    "heartbeat.isolatedSession": "boolean",
  }),
  ...under(TOOLS, { allow: "strings", alsoAllow: "strings", deny: "strings" }),
  "skills.allowBundled": "strings",
  "skills.load.extraDirs": "strings",
  "skills.limits.maxSkillsPromptChars": "count",
  "skills.limits.maxSkillsInPrompt": "count",
};

const CHOICES: Types = {
  ...under(AGENTS, {
    contextInjection: ["always", "continuation-skip", "never"],
    thinkingDefault: ["off", "minimal", "low", "medium", "high", "xhigh", "adaptive", "max", "ultra"],
  }),
  ...under(TOOLS, { profile: ["minimal", "coding", "messaging", "full"] }),
};

export function fatalProblem(node: ConfigNode, fault: string, remedy: Remedy): Problem {
  const message: Message = (agents) => [`${fault} ${consequence("stops", agents)}`];
  return { kind: "invalid-config", agent: OPENCLAW, at: node.place, subject: keyName(node.key), message, remedy };
}

/** A variable that we cannot see may well hold a valid choice. */
function choiceProblems(config: ConfigNode): Problem[] {
  const known = Object.entries(CHOICES).filter(
    ([key]) => !nodesAt(config, key).some((node) => node.string?.includes("${")),
  );
  return typeProblems(OPENCLAW, config, Object.fromEntries(known), "stops");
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

/** What in the merged config keeps this version from starting. */
export function checkConfig(config: ConfigNode, release: Release): Problem[] {
  if (config.type !== "object") {
    return [fatalProblem(config, "A config that is not an object", { text: "Put the settings between { and }." })];
  }
  return [
    ...typeProblems(OPENCLAW, config, TYPES, "stops"),
    ...choiceProblems(config),
    ...intervalProblems(config),
    ...(release.rejectsRetiredKeys ? [...retiredProblems(config), ...ownershipProblems(config)] : []),
  ];
}

import { list, quote } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { compareVersions } from "../shared/versions.ts";
import { fatalProblem } from "./config-checks.ts";
import { renaming } from "./misspelt-settings.ts";
import { SERVER_SCHEMA } from "./server-schema.ts";
import { configShapes, type Fault, faultsOf, placesOf, rulesOf, type Shape } from "./shape.ts";

/** Other agents' names for a top-level key. */
const FOREIGN_KEYS = new Map([
  ["mcpServers", "mcp.servers"],
  ["mcp_servers", "mcp.servers"],
  ["agent", "agents.defaults"],
  ["provider", "models.providers"],
]);
const DOCTOR = 'Run "openclaw doctor --fix", which moves or removes old keys.';

const shapeOf = (version: string): Shape => configShapes()[version] as Shape;

/** A version that has `agents.entries` turns `agents.list` into it before it checks anything. */
function withAgentList(shape: Shape): Shape {
  const { keys = {} } = rulesOf(shape);
  const agents = rulesOf(keys.agents as Shape).keys ?? {};
  if (agents.list || !agents.entries) return shape;
  const entry = rulesOf(rulesOf(agents.entries).others as Shape);
  const each = { ...entry, keys: { ...entry.keys, id: "string" } };
  return { keys: { ...keys, agents: { keys: { ...agents, list: { each } } } } };
}

/** A server's own check reports these. */
const isServerFault = ({ path: [mcp, servers, name, key] }: Fault): boolean =>
  mcp === "mcp" && servers === "servers" && name !== undefined && Object.hasOwn(SERVER_SCHEMA.properties, key ?? "url");

function faultsIn(config: ConfigNode, version: string): Fault[] {
  return faultsOf(config, withAgentList(shapeOf(version))).filter((fault) => !isServerFault(fault));
}

/** Whether another version trips over the same value, or over a key above it. */
const isAmong = (faults: readonly Fault[], { path, kind }: Fault): boolean =>
  faults.some((other) =>
    other.kind === "missing"
      ? kind === "missing" && keyName(other.path) === keyName(path)
      : other.path.every((step, index) => step === path[index]),
  );

function keyRemedy(fault: Fault & { kind: "unknown" }, version: string): Remedy {
  const { node, parent, known, path } = fault;
  const key = String(path.at(-1));
  const renamed = renaming(parent, node, known);
  if (renamed) return renamed;
  const longer = known.filter((name) => key.length > 3 && name.startsWith(key));
  if (longer.length) return { text: `Use ${list(longer, 3, "or")}, or remove it.` };
  const foreign = path.length === 1 ? FOREIGN_KEYS.get(key) : undefined;
  const places = placesOf(key, shapeOf(version)).toSorted((a, b) => a.split(".").length - b.split(".").length);
  const section = path.length === 1 ? "agents.defaults" : String(path[0]);
  const nearby = places.filter((place) => place.startsWith(`${section}.`));
  const place = foreign ?? nearby[0] ?? (places.length === 1 ? places[0] : undefined);
  if (place) return { text: `Move it to ${place}, or remove it.` };
  return { text: `Remove it. ${DOCTOR}` };
}

function problemOf(fault: Fault, version: string, isCertain: boolean): Problem {
  const { node } = fault;
  const name = keyName(node.key);
  if (fault.kind === "missing") {
    const keys = list(fault.keys.map((key) => quote(key)));
    return fatalProblem(node, `Leaving ${keys} out of ${name}`, { text: `Add ${keys}.` });
  }
  if (fault.kind !== "unknown") return fatalProblem(node, `The value of ${name}`, { text: `Make it ${fault.wanted}.` });
  const problem = fatalProblem(node, `The unknown key ${name}`, keyRemedy(fault, version));
  const doubt = `Version ${version} has no such key. Yours may differ.`;
  return isCertain ? problem : { ...problem, message: (agents) => [problem.message(agents)[0], doubt] };
}

/** A config that names no version and suits an older one gets one finding for all that the newest refuses. */
function outdated(faults: readonly Fault[], version: string): Problem[] {
  const [first] = faults;
  if (!first) return [];
  const names = list(
    faults.map(({ node }) => keyName(node.key)),
    5,
  );
  const message: Problem["message"] = (agents) => [
    `Settings for an older version stop ${agents} ${version} from starting`,
    `It refuses ${names}.`,
  ];
  const remedy = { text: `${DOCTOR} If you run an older version, name it in meta.lastTouchedVersion.` };
  return [{ ...fatalProblem(first.node, "", remedy), subject: "older version", message, maxSeverity: "warning" }];
}

/**
 * What OpenClaw's schema refuses. For a version whose schema we lack, that is only what the versions on both sides refuse.
 * With no version stated, it is what all refuse. The keys in `reported` are judged elsewhere.
 */
export function schemaProblems(
  config: ConfigNode,
  stated: string | undefined,
  isPartial: boolean,
  reported: readonly unknown[],
): Problem[] {
  const known = Object.keys(configShapes()).toSorted(compareVersions);
  const [before, after] = [
    known.findLast((version) => !stated || compareVersions(version, stated) <= 0),
    known.find((version) => stated && compareVersions(version, stated) >= 0),
  ];
  const version = (after ?? before) as string;
  const isCertain = before === after;
  const others = (stated ? [before ?? version] : known).filter((other) => other !== version);
  const refusals = others.map((other) => faultsIn(config, other));
  const faults = faultsIn(config, version).filter(
    ({ kind, node }) => !(isPartial && kind === "missing") && !reported.includes(keyName(node.key)),
  );
  const isLasting = (fault: Fault): boolean => refusals.every((each) => isAmong(each, fault));
  const isBeyondKnown = stated !== undefined && !(before && after);
  const problems = faults.filter(isLasting).map((fault): Problem => {
    const problem = problemOf(fault, version, isCertain);
    const isDoubtful = fault.kind === "unknown" ? !isCertain : isBeyondKnown;
    return isDoubtful ? { ...problem, maxSeverity: "warning" } : problem;
  });
  return stated
    ? problems
    : [
        ...problems,
        ...outdated(
          faults.filter((fault) => !isLasting(fault)),
          version,
        ),
      ];
}

import { type Group, groupBy, maxBy, unique } from "../base/collections.ts";
import { dollars, list } from "../base/words.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isWithin } from "../files/paths.ts";
import { compareSeverity, type Finding, type PromptId, type Severity } from "../findings/finding.ts";
import type { Observation, Rule, RuleContext } from "../findings/rule.ts";
import { redact } from "../parse/secrets.ts";
import { cents } from "../prompt/month.ts";
import type { AgentName, Prompt } from "../prompt/prompt.ts";

const MOST_NAMED = 3;

export interface Rated extends Observation {
  severity: Severity;
}

const promptsOf = (observation: Observation): readonly Prompt[] => ("id" in observation.in ? [] : observation.in);

function agentsOf(observation: Observation): AgentName[] {
  return "id" in observation.in ? [observation.in] : unique(observation.in.map(({ agent }) => agent));
}

export function promptId({ show }: FileTree, { agent, profile, cwd, installed }: Prompt): PromptId {
  return { agent: agent.id, profile: profile ?? null, cwd: show(cwd), ...(installed && { plugin: installed.name }) };
}

/** Observations fold into one finding for each place and subject, however many agents and start folders they hit. */
export function foldingKey(tree: FileTree, observation: Observation): string {
  const { at, subject, isInherited } = observation;
  const [prompt] = promptsOf(observation);
  const isAgentWide = isInherited && prompt?.profile === undefined;
  return `${isAgentWide ? prompt?.agent.id : `${tree.realPath(at.path) ?? at.path}\0${at.line}`}\0${subject}`;
}

/** An agent's name, with the profiles and start folders on which the observations depend. */
function labelOf(tree: FileTree, all: readonly Prompt[], agent: AgentName, observations: Group<Rated>): string {
  const [{ at, isAboutPrompt, isInherited, harm }] = observations;
  const isOwn = (prompt: Prompt): boolean => prompt.agent.id === agent.id;
  const hit = observations.flatMap(promptsOf).filter(isOwn);
  const profiles = unique(hit.flatMap(({ profile }) => profile ?? []));
  const isForAll = !harm && all.every((prompt) => !isOwn(prompt) || profiles.includes(prompt.profile ?? ""));
  const whose = profiles.length && !isForAll ? ` (${list(profiles, MOST_NAMED)})` : "";
  // A file's own folder and the root go without saying, and a finding about a whole prompt names its folder itself.
  const isPlain =
    isAboutPrompt ||
    isInherited ||
    hit.some(({ cwd, installed }) => installed || cwd === tree.root || isWithin(at.path, cwd));
  const folders = isPlain ? [] : unique(hit.map(({ cwd }) => tree.show(cwd)));
  return `${agent.name}${whose}${folders.length ? ` when started in ${list(folders, MOST_NAMED, "or")}` : ""}`;
}

/** The worst observation speaks in full. Agents for which it reads differently add a sentence, and their own remedy. */
function wordsOf(
  labels: ReadonlyMap<string, string>,
  observations: Group<Rated>,
): Pick<Finding, "headline" | "details" | "remedies"> {
  const [worst] = observations;
  const worstOfEach = [...labels].map(([id, label]) => ({
    label,
    observation: observations.find((each) => agentsOf(each).some((agent) => agent.id === id)) ?? worst,
  }));
  // A message takes time to word, and a lone agent's has none to be compared with.
  const wordingOf = ({ message }: Rated): string => (labels.size > 1 ? JSON.stringify(message("")) : "");
  const [first, ...others] = [...groupBy(worstOfEach, ({ observation }) => wordingOf(observation)).values()].map(
    (alike) => ({ names: list(alike.map(({ label }) => label)), ...alike[0].observation }),
  );
  const [headline, ...details] = worst.message(first?.names ?? "");
  const differences = others.map(({ names, message }) =>
    message("")[0] === worst.message("")[0]
      ? `In ${names}: ${message(names)[1] || "the same."}`
      : `${message(names)[0]}.`,
  );
  const steps = others
    .filter(({ remedies }) => remedies[0].text !== worst.remedies[0].text)
    .map(({ names, remedies }) => ({ ...remedies[0], alsoFor: names }));
  return { headline, details: [...details, ...differences].filter(Boolean), remedies: [...worst.remedies, ...steps] };
}

/** What the tokens at fault cost a month where they cost most, and a sentence that says so. */
function wasteOf({ prompts, workloadOf, root, show }: RuleContext, observations: Group<Rated>): [number, string] | [] {
  const costs = observations.flatMap((observation) => {
    const { in: where, wasted } = observation;
    const own = "id" in where ? prompts.filter(({ agent }) => agent.id === where.id) : where;
    return wasted ? own.map((prompt) => ({ prompt, cost: wasted(prompt, workloadOf(prompt)) })) : [];
  });
  const worst = maxBy(costs, ({ cost }) => cost);
  if (!worst || cents(worst.cost) === 0) return [];
  const { agent, profile, cwd } = worst.prompt;
  const isOnly = costs.every(({ prompt }) => prompt.agent.id === agent.id && prompt.profile === profile);
  const whose = isOnly ? "" : ` in ${agent.name}${profile ? ` (${profile})` : ""}`;
  const isAlike = cwd === root || costs.every(({ cost }) => cents(cost) === cents(worst.cost));
  return [
    worst.cost,
    `That costs ${dollars(worst.cost)} a month${whose}${isAlike ? "" : ` when started in ${show(cwd)}`}.`,
  ];
}

/** One finding from the observations that share a `foldingKey`. */
export function fold(tree: FileTree, context: RuleContext, rule: Rule, observations: Group<Rated>): Finding {
  const [worst] = observations.sort(
    (a, b) =>
      compareSeverity(a.severity, b.severity) ||
      (b.dollars ?? 0) - (a.dollars ?? 0) ||
      (b.harm?.value ?? 0) - (a.harm?.value ?? 0),
  );
  const { at, endLine = at.line, harm, loss, cause, isAboutPrompt, whatIf } = worst;
  const agents = new Map(observations.flatMap(agentsOf).map((agent) => [agent.id, agent]));
  const labels = new Map([...agents].map(([id, agent]) => [id, labelOf(tree, context.prompts, agent, observations)]));
  const words = wordsOf(labels, observations);
  const [wasted, price] = wasteOf(context, observations);
  const names = list([...agents.values()].map(({ name }) => name));
  const lineEnd = (tree.read(at.path)?.line(endLine).length ?? 0) + 1;
  return {
    rule: rule.id,
    severity: worst.severity,
    path: tree.show(at.path),
    line: at.line,
    column: at.column,
    endLine,
    endColumn: worst.endColumn ?? Math.max(lineEnd, endLine === at.line ? at.column : 1),
    subject: redact(worst.subject ?? ""),
    agents: [...agents.keys()],
    prompts: unique(observations.flatMap(promptsOf)).map((prompt) =>
      Object.assign(promptId(tree, prompt), { version: prompt.version }),
    ),
    ...words,
    details: price
      ? [...words.details.slice(0, -1), [words.details.at(-1), price].filter(Boolean).join(" ")]
      : words.details,
    harm,
    dollars: worst.dollars,
    wasted,
    whatIf,
    loss: rule.traits?.losesText && loss !== false ? (loss ?? { lines: [[at.line, endLine]] }) : undefined,
    cause: cause && {
      ...cause,
      path: tree.show(cause.path),
      key: `${cause.key} ${names}`,
      headline: cause.headline(names),
    },
    excesses: observations.flatMap(({ excess }) => excess ?? []),
    isAboutPrompt,
    isInSummary: rule.traits?.isInSummary && worst.severity === "info",
  };
}

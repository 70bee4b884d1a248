import { groupBy, maxBy, unique } from "../base/collections.ts";
import { capitalize, count, list, number } from "../base/words.ts";
import type { Linted } from "../findings/result.ts";
import type { PartChange } from "../prompt/part-changes.ts";
import type { ToolChange } from "../prompt/tool-changes.ts";
import { signed } from "./changes.ts";
import { code, longTable, place, text } from "./markdown-syntax.ts";
import { printable } from "./terminal.ts";

const MOST_AGENTS = 3;
const MOST_NAME_CHARACTERS = 80;

interface Row extends Pick<PartChange, "change" | "tokens" | "line"> {
  path: string;
  /** In Markdown. */
  label: string;
  agentName?: string;
}

function shortName(name: string): string {
  // A secret is hidden before the cut, which could leave it in a form that nothing recognises.
  const points = [...printable(name)];
  return code(points.length > MOST_NAME_CHARACTERS ? `${points.slice(0, MOST_NAME_CHARACTERS).join("")}…` : name);
}

function partLabel({ kind, name }: PartChange): string {
  if (name) return `${capitalize(kind)} ${shortName(name)}`;
  return kind === "section" ? "Text under no heading" : capitalize(kind);
}

const toolLabel = ({ name, server }: ToolChange): string =>
  `Tool ${shortName(name)}${server ? ` of ${shortName(server)}` : ""}`;

function rowsOf({ prompts, manifests }: Linted): Row[] {
  const sent = prompts.flatMap(({ agentName, changes = [] }) =>
    changes.flatMap(({ path = "", parts = [], tools = [] }) => [
      ...parts.map((part) => ({ ...part, path, agentName, label: partLabel(part) })),
      ...tools.map((tool) => ({ ...tool, path, agentName, label: toolLabel(tool) })),
    ]),
  );
  const published = manifests.flatMap(({ path, changes = [] }) =>
    changes.map((tool) => ({ ...tool, path, label: toolLabel(tool) })),
  );
  return [...sent, ...published];
}

/** The sections, skills and tools behind a change, in at most `most` rows. What grew most comes first. */
export function formatParts(result: Linted, most: number, fileUrl?: string): string[] {
  const parts = [...groupBy(rowsOf(result), ({ path, label, change }) => `${path}\0${label}\0${change}`).values()]
    .map((same) => ({ ...maxBy(same, ({ tokens }) => Math.abs(tokens)), same }))
    .sort((a, b) => Math.sign(b.tokens) - Math.sign(a.tokens) || Math.abs(b.tokens) - Math.abs(a.tokens));
  if (most === 0 || parts.length === 0) return [];
  const namesAgents = unique(result.prompts.map(({ agent }) => agent)).length > 1;
  const rows = parts.map(({ label, path, line, change, tokens, same }) => [
    label,
    place(change === "removed" ? undefined : fileUrl, path, line),
    change === "cut" ? "cut by a limit" : change,
    `${same.some((other) => other.tokens !== tokens) ? "up to " : ""}${signed(tokens)}`,
    ...(namesAgents ? [text(list(unique(same.flatMap(({ agentName }) => agentName ?? [])), MOST_AGENTS))] : []),
  ]);
  const head = ["Part", "File", "Change", "Tokens", ...(namesAgents ? ["For"] : [])];
  return ["**What changed**, with the largest growth first:", ...longTable([head, ...rows], [3], most)];
}

/** The sections that `optimize` would move, in at most `most` rows. */
export function formatPlan({ plan = [] }: Linted, most: number, fileUrl?: string): string[] {
  if (most === 0 || plan.length === 0) return [];
  const rows = plan.map(({ heading, path, line, tokens, to }) => [
    heading ? shortName(heading) : "Text under no heading",
    place(fileUrl, path, line),
    number(tokens),
    code(to),
  ]);
  const lead = `**To make room**, run \`agent-budget optimize --write\`. It moves ${count(plan.length, "section")} out of the prompt and leaves ${plan.length > 1 ? "a link to each" : "a link to it"}. An agent reads moved text only when it follows the link.`;
  return [lead, ...longTable([["Section", "From", "Tokens", "To"], ...rows], [2], most)];
}

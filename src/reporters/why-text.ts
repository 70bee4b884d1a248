import { count, list, number } from "../base/words.ts";
import type { AgentFates, Fate, WhyResult } from "../findings/why-result.ts";
import { hasLine } from "../prompt/lines.ts";
import { describeLines } from "./arrival.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";

const MOST_FOLDERS = 3;
const SECTION_COLORS = { kept: "green", cut: "yellow", lost: "red" } as const;

const nameOf = ({ agentName, profile, plugin }: AgentFates): string =>
  `${agentName}${profile ? ` (${profile})` : ""}${plugin ? ` with ${plugin} installed` : ""}`;

function verdictOf(
  { status, when, sentLines, because, lineArrives, isLineGarbled, effects }: Fate,
  line: number | null,
): string {
  if (effects)
    return `The agent reads it as a config, and does not send its text. ${effects.length ? effects.map((effect) => `It ${effect}.`).join(" ") : "Nothing in it changes the base prompt."}`;
  const reason = because ? `, because ${because}` : "";
  if (isLineGarbled && status !== "listed") return `Line ${line} is sent ${when}, but garbled${reason}.`;
  if (line !== null && status !== "listed")
    return lineArrives ? `Line ${line} is sent ${when}.` : `Line ${line} is not sent${reason}.`;
  if (status === "skipped") return `It is not sent${reason}.`;
  if (status === "listed") return `It is sent ${when}${reason}.`;
  if (status === "full") return because ? `It is sent ${when}, but garbled${reason}.` : `All of it is sent ${when}.`;
  const part = sentLines.length ? `Only ${describeLines(sentLines)}` : "No whole line";
  return `${part} ${part.startsWith("Only lines") ? "are" : "is"} sent ${when}${reason}.`;
}

function formatFate(fate: Fate, agent: AgentFates, line: number | null, terminal: Terminal): string[] {
  const { startFolders, importedBy } = fate;
  const folders = startFolders.map((folder) => (folder === "." ? "the root" : folder));
  const where = startFolders.length < agent.startFolderCount ? `Started in ${list(folders, MOST_FOLDERS, "or")}: ` : "";
  const chain = importedBy.map((place) => `${place.path}:${place.line}`).join(", then ");
  return wrap(
    printable(`${where}${verdictOf(fate, line)}${chain && ` It is imported by ${chain}.`}`),
    terminal.columns,
    "    ",
    "  ",
  );
}

function formatSections({ sections }: Fate, terminal: Terminal): string[] {
  const colors = colorsOf(terminal);
  const rows = sections.map(({ status, first, last, tokens, level, title }) => [
    colors[SECTION_COLORS[status]](status),
    `${first}-${last}`,
    number(tokens),
    printable(level ? `${"#".repeat(level)} ${title}` : "(before the first heading)"),
  ]);
  return table([["", "Lines", "Tokens", "Section"].map(colors.dim), ...rows], {
    columns: terminal.columns,
    indent: "  ",
    right: [2],
  });
}

function formatAgent(agent: AgentFates, result: WhyResult, terminal: Terminal): string[] {
  const [first] = agent.fates;
  // Where all sections fare alike the sentence has said it, and the gutter shows it line by line.
  const isCut = first.status === "truncated" && first.sections.some(({ status }) => status !== "kept");
  const listsSections = isCut && first.sections.length > 1 && !result.lines;
  return [
    colorsOf(terminal).bold(printable(nameOf(agent))),
    ...agent.fates.flatMap((fate) => formatFate(fate, agent, result.line, terminal)),
    ...(listsSections ? formatSections(first, terminal) : []),
    ...(!listsSections && first.status === "full" && first.sections.length > 1 && result.line === null
      ? [`  All ${count(first.sections.length, "section")} are kept.`]
      : []),
  ];
}

function formatLines({ agents, lines = [] }: WhyResult, terminal: Terminal): string[] {
  const { dim, green, red } = colorsOf(terminal);
  const digits = String(lines.length).length;
  const legend = `Columns: ${agents.map(nameOf).join(", ")}. + arrives, - does not.`;
  const rows = lines.map((text, index) => {
    const arrives = agents.map(({ fates }) => hasLine(fates[0].sentLines, index + 1));
    const gutter = arrives.map((isSent) => (isSent ? green("+") : text.trim() ? red("-") : " ")).join("");
    return `${dim(String(index + 1).padStart(digits))} ${gutter} ${dim("│")} ${arrives.includes(true) ? printable(text) : dim(printable(text))}`.trimEnd();
  });
  return [...wrap(printable(legend), terminal.columns).map(dim), ...rows];
}

export function formatWhyText(result: WhyResult, terminal: Terminal): string {
  if (result.agents.length === 0) return "";
  const agents = result.agents.map((agent) => formatAgent(agent, result, terminal));
  return joinParagraphs(result.lines ? [formatLines(result, terminal), ...agents] : agents);
}

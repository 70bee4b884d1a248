import { groupBy, sum, unique } from "../base/collections.ts";
import { count, list, number } from "../base/words.ts";
import type { BreakCause, CacheBreak, UsageResult } from "../findings/usage-result.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { unusedItems } from "./usage-advice.ts";
import { agentName, amount, dollarsOf, homePath, localTime, money, roughDuration } from "./usage-words.ts";

const MOST_BREAKS = 3;
const MOST_UNUSED = 10;
const SESSION_CHARS = 8;

const CAUSES: Record<BreakCause, string> = {
  model: "the model was switched",
  compaction: "the history was compacted",
  idle: "the cache ran out in a pause",
  prefix: "the start of the prompt changed",
  unknown: "the log shows no cause",
};

/** A table whose first header is its title. */
function titled([title = "", ...headers]: string[], rows: string[][], right: number[], terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const indented = rows.map(([first = "", ...rest]) => [`  ${first}`, ...rest]);
  return table([[bold(title), ...headers.map(dim)], ...indented], { columns: terminal.columns, indent: "", right });
}

const sentence = (text: string, { columns }: Terminal): string[] => wrap(printable(text), columns, "  ");

export function formatBreaks(result: UsageResult, terminal: Terminal): string[][] {
  const { breaks } = result;
  if (breaks.length === 0) return [];
  const costliestFirst = (a: Pick<CacheBreak, "dollars" | "tokens">, b: typeof a): number =>
    (b.dollars ?? 0) - (a.dollars ?? 0) || b.tokens - a.tokens;
  const causes = [...groupBy(breaks, ({ cause }) => cause)]
    .map(([cause, own]) => ({ cause, own, tokens: sum(own, ({ tokens }) => tokens), dollars: dollarsOf(own) }))
    .sort(costliestFirst)
    .map(({ cause, own, tokens, dollars }) => [
      cause,
      number(own.length),
      amount(tokens),
      money(dollars),
      CAUSES[cause],
    ]);
  const costliest = breaks
    .toSorted(costliestFirst)
    .slice(0, MOST_BREAKS)
    .map(({ time, agent, session, cause, gapSeconds, dollars }) => [
      time === null ? "no time" : localTime(time),
      money(dollars),
      agentName(result, agent),
      // Some agents' ids begin with the time, so the end tells more.
      printable(session.length > SESSION_CHARS ? `…${session.slice(-SESSION_CHARS)}` : session),
      cause === "idle" && gapSeconds ? `idle ${roughDuration(gapSeconds)}` : cause,
    ]);
  return [
    titled(["Cache breaks", "Count", "Tokens", "Extra cost", "Because"], causes, [1, 2, 3], terminal),
    titled(["Costliest breaks", "Extra cost", "Agent", "Session", "Cause"], costliest, [1], terminal),
  ];
}

export function formatBase(result: UsageResult, terminal: Terminal): string[] {
  const { here } = result.basePrompt;
  if (here.length === 0) return [];
  const rows = here.map(({ agent, profile, folder, model, measured, predicted }) => {
    const isShared = here.filter((each) => each.agent === agent).length > 1;
    const label = [agentName(result, agent), isShared && `(${profile})`, folder !== "." && `in ${folder}`];
    const cells = [label.filter(Boolean).join(" "), number(measured), predicted ? number(predicted) : "unknown", model];
    return cells.map(printable);
  });
  const missing = unique(here.flatMap(({ notCounted }) => notCounted));
  const without = missing.length ? `, without ${list(missing)}` : "";
  const method = `Sizes are in that model's tokens. "Logged" is a typical first request, your message included. "Predicted" is from today's files${without}. "agent-budget report --user" shows the parts.`;
  return [
    ...titled(["Base prompt here", "Logged", "Predicted", "Model"], rows, [1, 2], terminal),
    ...sentence(method, terminal).map(colorsOf(terminal).dim),
  ];
}

function describeUsed({ used }: UsageResult): string {
  const names = [...used.skills, ...used.subagents, ...used.mcpServers].toSorted((a, b) => b.calls - a.calls);
  const counted = names.map(({ name, calls }) => `${name} (${calls === 1 ? "once" : count(calls, "time")})`);
  return names.length ? `Used here: ${list(counted, MOST_UNUSED)}.` : "";
}

export function formatUnused(result: UsageResult, terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  if (result.breakdowns.project.every(({ key }) => key === null)) return [];
  if (result.requestsHere === 0) {
    const where = homePath(result, result.root);
    const text = `No request was made in ${where}, so nothing is judged unused. Run this in a repository where an agent worked.`;
    return wrap(printable(text), terminal.columns);
  }
  const items = unusedItems(result);
  const used = describeUsed(result);
  if (items.length === 0) return used ? wrap(printable(used), terminal.columns) : [];
  const rest = items.length > MOST_UNUSED + 1 ? items.slice(MOST_UNUSED) : [];
  const rows = items
    .slice(0, items.length - rest.length)
    .map(({ name, kind, tokens, dollars, path, plugin, isUsedElsewhere }) => [
      printable(`${kind} ${name}`),
      tokens === null ? "?" : number(tokens),
      tokens === null ? "?" : money(dollars),
      printable(
        (plugin ? `the plugin ${plugin}` : path.replace(/\/SKILL\.md$/, "")) +
          (isUsedElsewhere ? ", used in other projects" : ""),
      ),
    ]);
  const restTokens = number(sum(rest, ({ tokens }) => tokens ?? 0));
  if (rest.length)
    rows.push([`${number(rest.length)} more`, restTokens, money(dollarsOf(rest)), "in --format json"].map(dim));
  const notes = [
    `Cost is over the ${count(result.requestsHere, "request")} made here, as if today's files held throughout.`,
    items.some(({ tokens }) => tokens === null) && '"agent-budget mcp snapshot --user" measures the servers.',
  ];
  return [
    ...titled(["Never used here", "Tokens", "Cost", "From"], rows, [1, 2], terminal),
    ...sentence(notes.filter(Boolean).join(" "), terminal).map(dim),
    ...(used ? sentence(used, terminal) : []),
  ];
}

import { type Group, groupBy, joined, unique } from "../../src/base/collections.ts";
import { count, list } from "../../src/base/words.ts";
import { isWithin } from "../../src/files/paths.ts";
import { type TextFile, topOf } from "../../src/files/text-file.ts";
import { defineRule, type RuleContext } from "../../src/findings/rule.ts";
import { arrivesIn } from "../../src/prompt/arrival.ts";
import type { AgentName, Prompt, Source } from "../../src/prompt/prompt.ts";
import { distinctSources } from "../../src/prompt/totals.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { linkedFiles } from "../shared/links.ts";
import { counted } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";

interface Reader {
  agent: AgentName;
  /** From all of its start folders. */
  sources: readonly Source[];
  /** The real paths of the files that it loads, has a link to, or passes over with a finding of its own. */
  known: Set<string | undefined>;
}

function readerOf(context: RuleContext, prompts: Group<Prompt>): Reader {
  const sources = distinctSources(prompts);
  const missed = joined(prompts, ({ passedOver }) => passedOver).filter(
    ({ reason, remedy, isMeantForThisAgent }) => remedy && (reason !== "wrong-place" || isMeantForThisAgent),
  );
  const paths = unique([...sources, ...missed].map(({ path }) => path)).filter((path) => path !== undefined);
  const known = new Set([...paths.map(context.files.realPath), ...linkedFiles(context, sources)]);
  return { agent: prompts[0].agent, sources, known };
}

/** Whether the reader's text gives a file's whole path, as in "Read `docs/AGENTS.md` first". */
function isToldOf({ sources }: Reader, path: string): boolean {
  const isWhole = (before: string, after: string): boolean =>
    !/[\w@/.-]$/.test(before.replace(/\.\/$/, "")) && !/^\.?[\w/-]/.test(after);
  return sources.some(({ kind, text }) => {
    const parts = kind === "instructions" && text.includes(path) ? text.split(path) : [];
    return parts.slice(1).some((after, index) => isWhole(parts[index]?.slice(-3) ?? "", after));
  });
}

/** A file of headings and imports says nothing itself, and what it imports is judged apart. */
const saysNothing = ({ text }: TextFile): boolean =>
  text.split("\n").every((line) => /^(?:#.*|@\S+)?$/.test(line.trim()));

export default defineRule({
  id: "uneven-agents",
  group: "loading",
  severity: "info",
  summary: "An instruction file reaches one of the repository's agents, but not another",
  options: {},
  traits: { losesText: true },
  measure: counted("missed"),
  *check(context) {
    const { root, files } = context;
    const byAgent = groupBy(context.prompts, ({ agent }) => agent.id);
    const peers = [...byAgent.values()].filter(([{ agent }]) => context.sharesRepository(agent));
    if (peers.length < 2) return;
    const readers = peers.map((prompts) => readerOf(context, prompts));
    const instructions = [...allSources(context.prompts).keys()].filter(
      ({ kind, path = "", sentLines }) => kind === "instructions" && sentLines.length > 0 && isWithin(path, root),
    );
    for (const [real, sources] of groupBy(instructions, ({ path = "" }) => files.realPath(path))) {
      const [{ file }] = sources;
      if (!file || readers.every(({ known }) => known.has(real)) || saysNothing(file)) continue;
      const getting = readers.filter((reader) => sources.some((source) => reader.sources.includes(source)));
      if (getting.length === 0 || files.isGitIgnored(file.path) || context.isInWorkspace(file.path)) continue;
      const missing = readers.filter(
        (reader) =>
          !reader.known.has(real) && !arrivesIn(file, reader.sources) && !isToldOf(reader, context.show(file.path)),
      );
      if (missing.length === 0) continue;
      const tokens = countTokens(file.text);
      const others = list(getting.map(({ agent }) => agent.name));
      for (const { agent } of missing) {
        yield {
          at: topOf(file.path),
          in: agent,
          harm: { value: tokens, unit: "token" },
          loss: { lines: [[1, file.lineCount]] },
          message: (agents) => [`These ${count(tokens, "token")} reach ${others}, but not ${agents}`],
          remedies: [
            {
              text: "If they are for every agent, move them to a file that all of them read, or link to this one from there.",
            },
          ],
        };
      }
    }
  },
});

import { readdirSync, readFileSync } from "node:fs";
import { RULES } from "../../rules/index.ts";
import { replay } from "../../scripts/lab/replay.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { dollars, number } from "../../src/base/words.ts";
import { costSession } from "../../src/commands/cost.ts";
import { optimizeSession } from "../../src/commands/optimize.ts";
import { explainFile } from "../../src/commands/why.ts";
import { relative, resolve } from "../../src/files/paths.ts";
import { formatCostText } from "../../src/reporters/cost-text.ts";
import { formatOptimizeText } from "../../src/reporters/optimize-text.ts";
import { formatPlugins } from "../../src/reporters/plugin-tables.ts";
import { joinParagraphs } from "../../src/reporters/text.ts";
import { formatBudgets } from "../../src/reporters/text-bars.ts";
import { formatWhyText } from "../../src/reporters/why-text.ts";
import { cli } from "./cli.ts";
import { absolute, linted, report, sessionOf } from "./memory.ts";
import { FLAG_TABLES, KEY_TABLES, markdownTable } from "./reference-tables.ts";
import { skills } from "./text.ts";

const TERMINAL = { columns: 100, color: false };

/** In memory, since token counts depend on the absolute path. */
const EXAMPLE = Object.fromEntries(
  readdirSync("fixtures/example", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => resolve(entry.parentPath, entry.name))
    .map((path) => [relative("fixtures/example", path), readFileSync(path)]),
);

const fenced = (text: string) => `\`\`\`text\n${text}\`\`\``;

function accuracyRow(agent: string) {
  const folder = `fixtures/recorded/${agent}`;
  const replays = readdirSync(folder).map((name) => replay(JSON.parse(readFileSync(`${folder}/${name}`, "utf8"))));
  const errors = replays.map(({ error }) => error).sort((a, b) => a - b);
  const percents = [errors[errors.length >> 1], errors.at(-1)].map((error) => `${(100 * error).toFixed(1)}%`);
  return [agent, replays.length, replays.filter(({ differences }) => differences.length === 0).length, ...percents];
}

async function agentSection({ id, name, marks }) {
  const { FACTS } = await import(`../../src/agents/${id}/facts.ts`);
  const limits = FACTS.limits.map(({ what, value, basis }) => [what, value, basis]);
  return [
    `## ${name}`,
    `Id \`${id}\`. Detected by: ${marks.join(", ")}. ${FACTS.versions}`,
    FACTS.reads,
    limits.length && markdownTable(["Limit or size", "Value", "Known from"], limits),
    FACTS.gaps.map((gap) => `- ${gap}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const agentSections = await Promise.all(AGENTS.map(agentSection));

const LIMIT_WORDS: Record<keyof typeof LIMITS, [what: string, beyond: string]> = {
  runBytes: ["Bytes in all the agents' files that a run reads", "the run ends with exit code 2"],
  runEntries: ["Files and folders that a run lists", "the run ends with exit code 2"],
  fileBytes: ["Bytes in a file", "not read"],
  fileLines: ["Lines in a file", "not read"],
  linkHops: ["Symbolic links in a chain", "not read"],
  countedCharacters: ["Characters in a text whose tokens are counted", "tokens are estimated from samples"],
  jsonCharacters: ["Characters of JSON or JSON5", "not parsed"],
  jsonValues: ["Commas and opening brackets in JSON or JSON5", "not parsed"],
  tomlCharacters: ["Characters of TOML", "not parsed"],
  yamlCharacters: ["Characters of YAML or frontmatter", "not parsed"],
  yamlAliases: ["Expansions of a YAML alias", "not parsed"],
  nesting: ["Levels of nesting in JSON, TOML or YAML", "not parsed"],
  markdownCharacters: ["Characters of a file that need a full Markdown parser", "later blocks are treated as code"],
  markdownMarks: ["Emphasis, link, quote and list marks in those characters", "later blocks are treated as code"],
  mentions: ["Words that start with `@`, in a file", "the rest are not followed"],
  promptMentions: ["Words that start with `@`, in all files of one Claude Code prompt", "the rest are not followed"],
  imports: ["Imports or includes, nested ones included", "the rest are not followed"],
  importedCharacters: ["Characters that Gemini CLI's imports or OpenClaw's includes add", "the rest are not followed"],
  patternCharacters: ["Characters in a glob pattern", "it matches nothing"],
  wildcards: ["Wildcards in a pattern", "it matches nothing"],
  nameWildcards: ["Wildcards inside names, as in `*.test.*`", "it matches nothing"],
  patternAlternatives: ["Alternatives that a pattern's braces and groups expand to", "it matches nothing"],
  ignorePatterns: ["Patterns in a `.gitignore`", "the rest match nothing"],
};

const CODEX = { agents: ["codex"] };

function workedExample() {
  const [{ model, tokens, cost, workload, dollars: month }] = costSession(sessionOf(EXAMPLE, CODEX)).bills;
  const sessions = workload.people * workload.sessionsPerDay * workload.daysPerMonth;
  const [cold, cached] = [cost.cold, cost.cached].map((each) => `$${each.toFixed(6)}`);
  const rate = (each: number) => dollars((each / tokens) * 1e6);
  return [
    `For example, Codex sends ${number(tokens)} tokens to ${model} in \`fixtures/example\`. A million tokens cost ${rate(cost.cold)} to write`,
    `to the cache and ${rate(cost.cached)} to read, so a cold request costs ${cold} and a cached one ${cached}. The default workload has`,
    `${workload.people} × ${workload.sessionsPerDay} × ${workload.daysPerMonth} = ${sessions} sessions, and nothing runs unattended. A month costs ${sessions} × (${cold} + ${workload.requestsPerSession - 1} × ${cached}) = ${dollars(month.total)}.`,
  ].join("\n");
}

const MARKETPLACE = {
  ".claude-plugin/marketplace.json": {
    name: "team",
    owner: { name: "Team" },
    plugins: ["deploy", "review"].map((name) => ({ name, source: `./plugins/${name}` })),
  },
  "plugins/deploy/.claude-plugin/plugin.json": { name: "deploy" },
  "plugins/review/.claude-plugin/plugin.json": { name: "review" },
  ...skills("plugins/deploy/skills", 12),
  ...skills("plugins/review/skills", 3),
};

/** With `--quiet`, the output has no totals, which would depend on the path of the checkout. */
const README_COMMAND = "lint --root fixtures/example --quiet";
const readmeSample = await cli(process.cwd(), README_COMMAND.split(" "), { columns: TERMINAL.columns });

export const GENERATORS = {
  ...FLAG_TABLES,
  ...KEY_TABLES,
  plugins: () => fenced(joinParagraphs([formatPlugins(linted(MARKETPLACE).plugins, TERMINAL)])),
  cost: () => fenced(formatCostText(costSession(sessionOf(EXAMPLE, { agents: ["openclaw"] })), TERMINAL)),
  "worked-example": workedExample,
  bars: () => {
    const [{ budgets }] = report(EXAMPLE, { ...CODEX, cwd: "packages/billing/webhooks" }).prompts;
    return fenced(joinParagraphs(formatBudgets(budgets.slice(0, 1), { ...TERMINAL, columns: 80 })));
  },
  why: () =>
    fenced(formatWhyText(explainFile(sessionOf(EXAMPLE), absolute("packages/billing/AGENTS.md"), CODEX), TERMINAL)),
  limits: () =>
    markdownTable(
      ["Limit", "Value", "When exceeded"],
      Object.entries(LIMITS).map(([key, value]) => [LIMIT_WORDS[key][0], number(value), LIMIT_WORDS[key][1]]),
    ),
  agents: () => agentSections.join("\n\n"),
  readme: () => fenced(`$ agent-budget ${README_COMMAND}\n${readmeSample.stdout}`),
  optimize: () => fenced(formatOptimizeText(optimizeSession(sessionOf(EXAMPLE, CODEX)).result, TERMINAL)),
  rules: () =>
    markdownTable(
      ["Group", "Rule", "Default", "Reported when"],
      ["size", "truncation", "loading", "cache", "settings"]
        .flatMap((group) => RULES.filter((rule) => rule.group === group))
        .map(({ group, id, severity, summary }) => [
          group,
          `[\`${id}\`](../rules/${group}/${id}.md)`,
          severity,
          summary,
        ]),
    ),
  accuracy: () =>
    markdownTable(
      ["Agent", "Cases", "Exact", "Median token error", "Worst"],
      readdirSync("fixtures/recorded").map(accuracyRow),
    ),
};

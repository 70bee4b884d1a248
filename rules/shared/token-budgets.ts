import { count, list, number } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import type { Excess } from "../../src/findings/finding.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import { growthOfList } from "../../src/manifests/growth.ts";
import { addedBy } from "../../src/prompt/install.ts";
import { describePlugin } from "../../src/prompt/plugin.ts";
import { sourceChanges } from "../../src/prompt/previous.ts";
import type { Source } from "../../src/prompt/prompt.ts";
import { baseSources, baseTokens, ownerOf, totalsOf } from "../../src/prompt/totals.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { allSources, hasPath, largestParts, largestSource, whenStarted } from "./prompts.ts";
import { grownTools, serverSizes } from "./servers.ts";

const overBy = (tokens: number, limit: number, what = "budget"): string =>
  `${number(tokens - limit)} over your ${what} of ${number(limit)}`;

const remedyFor = (key: string, over: number, tokens: number): Observation["remedies"] => [
  { text: `Remove ${count(over, "token")}.`, kind: "move" },
  { text: `Raise ${key} to ${tokens}.` },
];

function excessOf(key: string[], sources: readonly Source[], over: number): Excess {
  const paths = sources.flatMap(({ kind, path }) => (kind === "instructions" && path) || []);
  return { key: JSON.stringify(key), paths, unit: "token", least: over, withRoom: over };
}

export function* overFile(context: RuleContext): Iterable<Observation> {
  for (const [source, prompts] of allSources(context.prompts)) {
    if (!hasPath(source) || source.listing || source.kind === "mcp" || source.isExcerpt) continue;
    const limit = context.budget(source.path).file;
    if (limit === undefined) continue;
    // Without the agent's wrapper, so that one file has one size for all agents and on all machines.
    const tokens = countTokens(source.text);
    if (tokens <= limit) continue;
    yield {
      at: topOf(source.path),
      in: prompts,
      subject: "file",
      excess: excessOf(["budget.file", source.path, prompts[0].agent.id], [source], tokens - limit),
      harm: { value: tokens - limit, unit: "token" },
      message: (agents) => [`This file takes ${count(tokens, "token")} in ${agents}, ${overBy(tokens, limit)}`],
      remedies: remedyFor("budget.file", tokens - limit, tokens),
    };
  }
}

export function* overServer(context: RuleContext): Iterable<Observation> {
  for (const { tokens, takes, detail, howToTrim, identity, ...place } of serverSizes(context)) {
    const limit = context.budget(place.at.path).mcp;
    if (limit === undefined || tokens <= limit) continue;
    yield {
      ...place,
      harm: { value: tokens - limit, unit: "token" },
      message: (agents) => [`${takes(agents)}, ${overBy(tokens, limit)}`, detail()],
      remedies: [{ text: howToTrim }, { text: `Raise budget.mcp to ${tokens}.` }],
    };
  }
}

export function* overTotal(context: RuleContext, key: "project" | "total", what: string): Iterable<Observation> {
  const configured = context.budget()[key];
  const isTarget = key === "project" && (context.target ?? Infinity) < (configured ?? Infinity);
  const limit = isTarget ? context.target : configured;
  if (limit === undefined) return;
  for (const prompt of context.prompts) {
    const tokens = totalsOf(prompt, context.root)[key];
    if (tokens <= limit) continue;
    const sources = baseSources(prompt).filter(
      (source) => key === "total" || ownerOf(source, context.root) === "project",
    );
    yield {
      at: topOf(largestSource({ ...prompt, sources })?.path ?? prompt.cwd),
      in: [prompt],
      subject: key,
      excess: excessOf([key, prompt.agent.id, prompt.profile ?? "", prompt.cwd], sources, tokens - limit),
      isAboutPrompt: true,
      harm: { value: tokens - limit, unit: "token" },
      message: (agents) => [
        `${what} ${count(tokens, "token")} in ${agents}${whenStarted(context, prompt)}, ` +
          `${overBy(tokens, limit, isTarget ? "target" : "budget")}`,
        largestParts(context, sources),
      ],
      remedies: remedyFor(isTarget ? "--target" : `budget.${key}`, tokens - limit, tokens),
    };
  }
}

export function* overGrowth(context: RuleContext): Iterable<Observation> {
  const { show } = context;
  const previous = context.base?.promptOf;
  const limit = context.budget().growth;
  if (limit === undefined || !previous) return;
  for (const prompt of context.prompts) {
    const tokens = baseTokens(prompt) - baseTokens(previous(prompt));
    if (tokens <= limit) continue;
    const grown = sourceChanges(previous(prompt), prompt).filter((change) => change.tokens > 0);
    const parts = grown.map(
      (change) => `${change.path ? show(change.path) : "built-in parts"} (+${number(change.tokens)})`,
    );
    yield {
      at: topOf(grown.find(({ path }) => path)?.path ?? largestSource(prompt)?.path ?? prompt.cwd),
      in: [prompt],
      subject: "growth",
      harm: { value: tokens - limit, unit: "token" },
      message: (agents) => [
        `This change adds ${count(tokens, "token")} to every request from ${agents}${whenStarted(context, prompt)}, ` +
          `${overBy(tokens, limit)}`,
        `They come from ${list(parts, 3)}.`,
        grownTools(grown.flatMap(({ tools = [] }) => tools)),
      ],
      remedies: remedyFor("budget.growth", tokens - limit, tokens),
    };
  }
}

export function* overManifestGrowth({ base, manifests, budget }: RuleContext): Iterable<Observation> {
  for (const { path, list: tools } of manifests) {
    const limit = budget(path).growth;
    if (limit === undefined || !tools || !base?.manifestOf) continue;
    const { previousTokens, changes } = growthOfList(base.manifestOf(path)?.list, tools);
    const tokens = tools.tokens - previousTokens;
    if (tokens <= limit) continue;
    yield {
      at: tools.at,
      in: [],
      subject: "growth",
      harm: { value: tokens - limit, unit: "token" },
      message: () => [
        `This change adds ${count(tokens, "token")} to the list of tools, ${overBy(tokens, limit)}`,
        grownTools(changes),
      ],
      remedies: [{ text: `Remove ${count(tokens - limit, "token")}.` }, { text: `Raise budget.growth to ${tokens}.` }],
    };
  }
}

export function* overPlugin(context: RuleContext): Iterable<Observation> {
  const previous = context.base?.installOf;
  for (const install of context.installs) {
    const { plugin, prompt } = install;
    const limits = context.budget(plugin.at.path);
    const earlier = previous?.(install);
    const checks = [
      ["plugin", addedBy(install), `The ${describePlugin(plugin)} adds`],
      [
        "growth",
        previous ? addedBy(install) - (earlier ? addedBy(earlier) : 0) : 0,
        `This change to the ${describePlugin(plugin)} adds`,
      ],
    ] as const;
    for (const [key, tokens, what] of checks) {
      const limit = limits[key];
      if (limit === undefined || tokens <= limit) continue;
      yield {
        at: topOf(
          context.installs.find((each) => each.plugin.root === plugin.root && each.plugin.name === plugin.name)?.plugin
            .at.path ?? plugin.root,
        ),
        in: [prompt],
        subject: `${key} ${plugin.name}`,
        harm: { value: tokens - limit, unit: "token" },
        message: (agents) => [
          `${what} ${count(tokens, "token")} to each request of its users in ${agents}, ${overBy(tokens, limit)}`,
          largestParts(context, baseSources(prompt)),
        ],
        remedies: [
          { text: `Remove ${count(tokens - limit, "token")}.` },
          { text: `Raise budget.${key} to ${tokens}.` },
        ],
      };
    }
  }
}

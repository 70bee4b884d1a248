import { maxBy } from "../../src/base/collections.ts";
import { count, list, number, quote } from "../../src/base/words.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { ListedTool } from "../../src/manifests/manifest.ts";
import { toolsOver } from "../../src/manifests/size.ts";
import type { CutDescription } from "../../src/prompt/server.ts";
import { type SentServer, sentServers } from "./servers.ts";

const lostBy = ({ length, limit }: CutDescription): number => length - limit;

/** One report for all of a server's cuts, since its user can mend none of them in place. */
function inServer({ server: { at, name, cutDescriptions: cuts, howToTrim }, prompts }: SentServer): Observation[] {
  const worst = maxBy(cuts, lostBy);
  if (!worst) return [];
  const labelOf = ({ tool }: CutDescription): string => (tool === undefined ? "its instructions" : quote(tool));
  const lengths = cuts.map((cut) => `${labelOf(cut)} (${number(cut.length)})`);
  return [
    {
      at,
      in: prompts,
      subject: `mcp ${name}`,
      harm: { value: lostBy(worst), unit: "character" },
      message: (agents) => [
        `The MCP server ${quote(name)} has ${count(cuts.length, "description")} cut short in ${agents}`,
        `Over the cap of ${count(worst.limit, "character")}: ${list(lengths, 3)}.`,
      ],
      remedies: [{ text: ["Ask the server's author for shorter text.", howToTrim].filter(Boolean).join(" ") }],
    },
  ];
}

function inManifest({ descriptionCaps }: RuleContext, tools: readonly ListedTool[]): Observation[] {
  return descriptionCaps.flatMap(({ agent, limit }) =>
    toolsOver(tools, limit).map(({ at, name, description: { length } = "" }) => ({
      at,
      in: agent,
      subject: `tool ${name}`,
      harm: { value: length - limit, unit: "character" },
      message: (agents) => [
        `The description of ${quote(name)} loses its last ${count(length - limit, "character")} in ${agents}`,
        `It has ${number(length)}, and the cap is ${number(limit)}.`,
      ],
      remedies: [{ text: `Shorten it by ${count(length - limit, "character")}.` }],
    })),
  );
}

/** The MCP descriptions that an agent cuts, in configured servers and in manifests. */
export function reportCutToolDescriptions(context: RuleContext): Observation[] {
  return [
    ...sentServers(context).flatMap(inServer),
    ...context.manifests.flatMap((manifest) => inManifest(context, manifest.list?.tools ?? [])),
  ];
}

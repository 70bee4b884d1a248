import { type Group, groupBy, oncePer, sum, unique } from "../../src/base/collections.ts";
import { capitalize, count, list, number, quote } from "../../src/base/words.ts";
import { defineRule, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { ServerUse, Tool } from "../../src/prompt/server.ts";
import type { ToolHabits } from "../../src/prompt/tool-habits.ts";
import { counted } from "../shared/measures.ts";
import { identityOfServer, sentServers } from "../shared/servers.ts";
import { whatAgentsDo } from "../shared/tool-habits.ts";

const SENT = { first: "only the first is sent", last: "only the last is sent", neither: "none of them is sent" };

interface Duplicates<Listed extends Tool> {
  tools: Group<Listed>;
  subject: string;
  /** Ends the sentence "The server has …". */
  what: string;
  effect: string;
  remedy: string;
}

function repeats<Listed extends Tool>(tools: readonly Listed[], keyOf: (tool: Listed) => string): Group<Listed>[] {
  return [...groupBy(tools, keyOf)].flatMap(([key, alike]) => (key && alike.length > 1 ? [alike] : []));
}

/** Empty for a tool with no description, since only its name says what it does. */
const definitionOf = oncePer(({ description, inputSchema }: Tool): string =>
  description?.trim() ? JSON.stringify([description, inputSchema]) : "",
);

const namesOf = (tools: readonly Tool[]): string =>
  list(
    tools.map(({ name }) => quote(name)),
    3,
  );

/** The duplicates among one server's tools. */
function duplicatesIn<Listed extends Tool>(
  all: readonly Listed[],
  habits: readonly ToolHabits[],
): Duplicates<Listed>[] {
  const distinct = [...groupBy(all, ({ name }) => name).values()].map(([first]) => first);
  const twins = repeats(all, ({ name }) => name).map((tools) => ({
    tools,
    subject: `name ${tools[0].name}`,
    what: `${number(tools.length)} tools named ${quote(tools[0].name)}`,
    effect: whatAgentsDo(habits, ({ ofTwins }) => SENT[ofTwins]),
    remedy: "give each tool a name of its own",
  }));
  const clashEffect = whatAgentsDo(habits, ({ ofClashes }) => (ofClashes ? SENT[ofClashes] : ""));
  const clashes = repeats(clashEffect ? distinct : [], ({ name }) => name.replace(/[^\w-]/g, "_")).map((tools) => ({
    tools,
    subject: `clash ${tools[0].name}`,
    what: `the tools ${namesOf(tools)}, whose names become the same when an agent rewrites them`,
    effect: clashEffect,
    remedy: "make the names differ in a letter or a digit",
  }));
  const copies = repeats(distinct, definitionOf).map((tools) => ({
    tools,
    subject: `definition ${tools[0].name}`,
    what: `the tools ${namesOf(tools)} with the same description and schema`,
    effect: "The model can tell them apart only by their names.",
    remedy: "keep one of them, or say in each description how it differs",
  }));
  return [...twins, ...clashes, ...copies];
}

function inManifests({ manifests, toolHabits }: RuleContext): Observation[] {
  return manifests.flatMap(({ list: listed }) =>
    duplicatesIn(listed?.tools ?? [], [...toolHabits.values()]).map(({ tools, subject, what, effect, remedy }) => ({
      at: (tools[1] ?? tools[0]).nameAt,
      in: [],
      subject,
      message: () => [`This list has ${what}`, effect],
      remedies: [{ text: `${capitalize(remedy)}.` }],
    })),
  );
}

/** A filtered tool adds nothing to the request. Nor does any where all are deferred, so there all count. */
function reaches(server: ServerUse, tool: Tool): boolean {
  return server.delivery === "none" ? !server.isWithheld : server.tokensOfTool(tool) > 0;
}

/** One finding for a server, however many agents' configs start it. */
function inServers(context: RuleContext): Observation[] {
  const entries = groupBy(sentServers(context), ({ server }) => identityOfServer(server));
  return [...entries.values()].flatMap((uses) => {
    const { name, offered } = uses[0].server;
    const ids = unique(uses.flatMap(({ prompts }) => prompts.map(({ agent }) => agent.id)));
    const habits = ids.flatMap((id) => context.toolHabits.get(id) ?? []);
    return duplicatesIn(offered?.tools ?? [], habits).flatMap(
      ({ tools, subject, what, effect, remedy }): Observation[] => {
        const hit = uses.filter(({ server }) => tools.filter((tool) => reaches(server, tool)).length > 1);
        const [first] = hit;
        if (!first) return [];
        return [
          {
            at: first.server.at,
            in: hit.flatMap(({ prompts }) => prompts),
            subject: `mcp ${name} ${subject}`,
            // No tool is lost, and only the server's author can mend it.
            maxSeverity: subject.startsWith("definition") ? "info" : undefined,
            message: () => [`The MCP server ${quote(name)} has ${what}`, effect],
            remedies: [{ text: `Ask the server's author to ${remedy}.` }],
          },
        ];
      },
    );
  });
}

/** Agents put the server's name before each tool's, so two servers cannot clash by name. */
const identityOf = oncePer((tool: Tool): string => definitionOf(tool) && `${tool.name}\0${definitionOf(tool)}`);

/** The tools of `server` that an agent also gets from `earlier`. */
const sharedTools = oncePer((server: ServerUse) =>
  oncePer((earlier: ServerUse): Tool[] => {
    const known = new Set(earlier.offered?.tools.map(identityOf));
    return (server.offered?.tools ?? []).filter(
      (tool) =>
        identityOf(tool) &&
        known.has(identityOf(tool)) &&
        earlier.tokensOfTool(tool) > 0 &&
        server.tokensOfTool(tool) > 0,
    );
  }),
);

function* acrossServers(prompt: Prompt): Iterable<Observation> {
  const servers = prompt.sources.flatMap(({ server }) => (server?.offered ? server : []));
  for (const [index, server] of servers.entries()) {
    const earlier = servers.slice(0, index).find((other) => sharedTools(server)(other).length > 0);
    if (!earlier) continue;
    const tools = sharedTools(server)(earlier);
    const tokens = sum(tools, server.tokensOfTool);
    yield {
      at: server.at,
      in: [prompt],
      subject: `mcp ${server.name} repeats ${earlier.name}`,
      harm: { value: tokens, unit: "token" },
      maxSeverity: server.delivery === "eager" ? undefined : "info",
      message: (agents) => [
        `The MCP server ${quote(server.name)} repeats ${count(tools.length, "tool")} of ${quote(earlier.name)} in ${agents}`,
        `Sending ${namesOf(tools)} again adds ${count(tokens, "token")} to each request.`,
      ],
      remedies: [
        {
          text: ["Remove one of the two servers, or leave these tools out of one.", server.howToTrim]
            .filter(Boolean)
            .join(" "),
        },
      ],
    };
  }
}

export default defineRule({
  id: "duplicate-tool",
  group: "size",
  severity: "warning",
  summary: "Two MCP tools reach one agent under one name, or with the same definition",
  options: {},
  traits: { costsMoney: true },
  measure: counted("sent twice"),
  *check(context) {
    yield* inManifests(context);
    if (!sentServers(context).some(({ server }) => server.offered)) return;
    yield* inServers(context);
    for (const prompt of context.prompts) yield* acrossServers(prompt);
  },
});

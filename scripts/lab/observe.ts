import { checkedLines, generatorOf, type Observation, runsOf, type Setup, textOf, toolsOf } from "./case.ts";
import { sentIn } from "./inside/request.ts";

const SHORTEST_SEEN_PREFIX = 8;

function prefixLength(text: string, request: string): number {
  let length = 0;
  while (length < text.length && request.includes(text.slice(0, length + 1))) length++;
  return length >= SHORTEST_SEEN_PREFIX ? length : 0;
}

/** Which lines, skills and MCP tools of a case are in a request. */
export function observe({ files }: Setup, body: unknown, countTokens: (text: string) => number): Observation {
  const { prose, tools } = sentIn(body);
  const all = `${prose}\n${tools}`;
  const tokens = { prose: countTokens(prose), tools: countTokens(tools) };
  const seen: Observation = { tokens, files: {}, skills: {}, mcp: {} };
  // A notice that quotes the first line it left out does not deliver that line.
  const copiesOf = (line: string): number => prose.split(line).length - prose.split(`("${line}")`).length;
  for (const [file, spec] of Object.entries(files)) {
    const generator = generatorOf(spec);
    const lines = checkedLines(file, spec);
    if (generator.skill) {
      const written = textOf(file, spec).match(/^description: (.*)/m)?.[1] ?? "";
      seen.skills[file] = { named: all.includes(generator.skill), description: prefixLength(written, all) };
    } else if (generator.tools) {
      const list = toolsOf(file, generator);
      seen.mcp[file] = {
        named: list.filter(({ name }) => all.includes(name)).length,
        described: list.filter(({ description }) => prefixLength(description, all) > 0).length,
      };
    } else if (lines.length > 0) {
      const sent = runsOf(lines, ({ text }) => copiesOf(text) > 0);
      const first = lines.find(({ line }) => line === sent[0]?.[0]);
      seen.files[file] = { sent, copies: first ? copiesOf(first.text) : 0 };
    }
  }
  return seen;
}

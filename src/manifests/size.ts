import type { ToolList } from "../prompt/server.ts";
import { countTokens } from "../tokens/count.ts";

/** What a model is given of a server, without any agent's wrapping: the definitions as compact JSON, and the instructions. */
export function tokensOfList({ tools, instructions = "" }: ToolList): number {
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return (tools.length ? countTokens(JSON.stringify(definitions)) : 0) + countTokens(instructions);
}

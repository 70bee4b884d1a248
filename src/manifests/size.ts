import type { Tool, ToolList } from "../prompt/server.ts";
import { countTokens } from "../tokens/count.ts";

function definitionsOf(tools: readonly Tool[]): string {
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return tools.length ? JSON.stringify(definitions) : "";
}

/** The same for two lists that give a model the same. */
export function textOfList({ tools, instructions = "" }: ToolList): string {
  return definitionsOf(tools) + instructions;
}

/** What a model is given of a server, without any agent's wrapping: the definitions as compact JSON, and the instructions. */
export function tokensOfList({ tools, instructions = "" }: ToolList): number {
  return countTokens(definitionsOf(tools)) + countTokens(instructions);
}

/** One definition, counted in the same way. */
export function tokensOfTool({ name, description, inputSchema }: Tool): number {
  return countTokens(JSON.stringify({ name, description, inputSchema }));
}

/** The tools whose description has more UTF-16 units than this. */
export function toolsOver<Listed extends Tool>(tools: readonly Listed[], limit: number): Listed[] {
  return tools.filter(({ description = "" }) => description.length > limit);
}

import { oncePer } from "../../base/collections.ts";
import { child, resolve } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { parseJson } from "../../parse/json.ts";
import type { ConfigNode, Parsed } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";

export function userHome({ tree, env }: AgentContext): string {
  return env.GEMINI_CLI_HOME ? resolve(env.GEMINI_CLI_HOME) : tree.home;
}

export function geminiHome(context: AgentContext): string {
  return child(userHome(context), ".gemini");
}

/** Comments are allowed; trailing commas and a BOM are not. */
export const parseSettings = oncePer((file: TextFile): Parsed => parseJson(file, { mode: "jsonc" }));

/** One of the JSON files that Gemini CLI keeps under ~/.gemini. */
export function homeJson(context: AgentContext, path: string): ConfigNode | undefined {
  const file = context.tree.read(child(geminiHome(context), path));
  return file && parseSettings(file).node;
}

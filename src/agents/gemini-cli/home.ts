import { oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { child, resolve } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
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

const HOME_FILES = [
  "acknowledgments/agents.json",
  "extensions/extension-enablement.json",
  "mcp-server-enablement.json",
  "projects.json",
  "trustedFolders.json",
] as const;

/** The JSON files that Gemini CLI keeps under ~/.gemini, apart from the settings. */
type HomeFile = (typeof HOME_FILES)[number];

export const uncheckedHomeFiles = oncePer((context: AgentContext): Unchecked[] => {
  const [{ tree }, home] = [context, geminiHome(context)];
  const files = HOME_FILES.flatMap((path) => tree.read(child(home, path)) ?? []);
  return files.flatMap((file) => uncheckedBy(parseSettings(file).fault));
});

export function homeJson(context: AgentContext, path: HomeFile): ConfigNode | undefined {
  const file = context.tree.read(child(geminiHome(context), path));
  return file && parseSettings(file).node;
}

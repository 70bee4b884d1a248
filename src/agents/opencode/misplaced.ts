import { basename } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";

import { type Misplaced, misplacedFiles } from "../shared/misplaced-files.ts";

import type { Layer } from "./config-file.ts";

const because = "a project's config must be named opencode.json or opencode.jsonc";
const CONFIG_KEYS = ["agent", "instructions", "mcp", "model", "permission", "provider"];

const MISPLACED: Misplaced[] = [
  {
    names: ["config.json", "settings.json"],
    keys: CONFIG_KEYS,
    because,
    remedy: "Move its settings to opencode.json.",
  },
  {
    names: ["mcp.json", ".mcp.json"],
    keys: ["mcp", "mcpServers"],
    because: "MCP servers are read only from the config",
    remedy: 'Move them under "mcp" in opencode.json, each with a "type" of "local" or "remote".',
  },
];

/** The files in a `.opencode` folder that are written as its config, under a name that it does not read. */
export function misplacedConfigs(context: AgentContext, folder: string): Layer {
  return basename(folder) === ".opencode" ? { passedOver: misplacedFiles(context, folder, MISPLACED) } : {};
}

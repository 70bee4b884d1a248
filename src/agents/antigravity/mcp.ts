import type { Servers } from "../declared/declaration.ts";
import { SWITCHABLE, serverUrlLaunch } from "../declared/servers.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { commonLaunch } from "../shared/mcp.ts";
import { rewriting } from "../shared/text-edits.ts";
import { MCP_FILE, PERSONAL_MCP_FILE } from "./data.ts";

/** Other agents' keys for a remote server's address. */
const FOREIGN_KEYS = ["url", "httpUrl"];

export const SERVERS: Servers = {
  ...SWITCHABLE,
  files: [
    { in: "home", path: PERSONAL_MCP_FILE },
    { in: "root", path: MCP_FILE },
  ],
  launch: (entry) => (entry.get("command") ? commonLaunch(entry) : serverUrlLaunch(entry)),
  check: (entry, agent) => {
    const key = FOREIGN_KEYS.find((name) => entry.get(name));
    const written = key && entry.get(key);
    if (!written || entry.get("serverUrl") || entry.get("command")) return [];
    const edits = rewriting(written.file, written.place, key, "serverUrl");
    const why = 'A remote server\'s address goes under "serverUrl", so this server is not loaded.';
    return [ignoredSetting(agent, written, why, { text: `Rename "${key}" to "serverUrl".`, edits })];
  },
};

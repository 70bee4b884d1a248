import { quote } from "../../src/base/words.ts";
import { isWithin } from "../../src/files/paths.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { sentServers } from "../shared/servers.ts";

export default defineRule({
  id: "mcp-unmeasured",
  group: "size",
  severity: "info",
  summary: "An MCP server has no saved tool list, so the total is a lower bound",
  options: {},
  traits: { isInSummary: true },
  *check(context) {
    for (const { server, prompts } of sentServers(context)) {
      if (server.isMeasured || server.delivery === "none") continue;
      yield {
        at: server.at,
        in: prompts,
        subject: server.name,
        message: (agents) => [`The tools of the MCP server ${quote(server.name)} are not counted for ${agents}`],
        remedies: [
          { text: `Run agent-budget mcp snapshot${isWithin(server.at.path, context.root) ? "" : " --user"}.` },
        ],
      };
    }
  },
});

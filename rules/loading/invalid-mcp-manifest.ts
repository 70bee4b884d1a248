import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";

const HEADLINES = {
  "server-json": "This entry breaks the MCP registry's format",
  mcpb: "This manifest breaks the format of an MCP bundle",
  "tools-list": "This is not a whole and valid list of MCP tools",
};

export default defineRule({
  id: "invalid-mcp-manifest",
  group: "loading",
  severity: "error",
  summary: "An MCP server's entry or manifest breaks its format",
  options: {},
  *check(context) {
    yield* reportProblems(context, "invalid-mcp-manifest");
    for (const { kind, faults } of context.manifests) {
      for (const { at, message } of faults) {
        yield {
          at,
          in: [],
          subject: message,
          message: () => [HEADLINES[kind]],
          remedy: { text: `Correct it: ${message}` },
        };
      }
    }
  },
});

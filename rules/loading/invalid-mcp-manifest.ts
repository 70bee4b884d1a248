import { defineRule } from "../../src/findings/rule.ts";
import { reportProblems } from "../shared/problems.ts";
import { withSyntaxRemedy } from "../shared/syntax-remedies.ts";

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
  traits: { holdsFor: ["undecodable"] },
  *check(context) {
    yield* reportProblems(context, "invalid-mcp-manifest").map((observation) => withSyntaxRemedy(context, observation));
    for (const { kind, faults } of context.manifests) {
      for (const { at, message } of faults) {
        yield withSyntaxRemedy(context, {
          at,
          in: [],
          subject: message,
          message: () => [HEADLINES[kind]],
          remedies: [{ text: `Correct it: ${message}` }],
        });
      }
    }
  },
});

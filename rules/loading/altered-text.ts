import { defineRule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { reportProblems } from "../shared/problems.ts";
import { utf16Files } from "../shared/utf16.ts";

export default defineRule({
  id: "altered-text",
  group: "loading",
  severity: "warning",
  summary: "The agent changes a line before sending it",
  options: {},
  traits: { losesText: true, holdsFor: ["undecodable"] },
  measure: counted("altered"),
  check: (context) => [...reportProblems(context, "altered-text"), ...utf16Files(context)],
});

import { quote } from "../../src/base/words.ts";
import { defineRule, type Observation, type UnusedSuppression } from "../../src/findings/rule.ts";

function wordsOf({ kind, rule, about, suggestion }: UnusedSuppression): [headline: string, remedy: string] {
  if (kind === "baseline") {
    return [
      `The ${rule} finding for ${about} is gone, but this entry would hide it if it came back`,
      "Run agent-budget lint --update-baseline.",
    ];
  }
  if (suggestion) return [`This comment names ${quote(rule ?? "")}, which is not a rule`, suggestion];
  return rule
    ? [`This comment hides no finding of ${rule}`, "Take that rule out of the comment, or remove the comment."]
    : ["This comment hides no finding", "Remove it."];
}

export default defineRule({
  id: "unused-suppression",
  group: "loading",
  severity: "warning",
  summary: "A disable comment or a baseline entry hides no finding, or names an unknown rule",
  options: {},
  traits: { needs: ["suppressions"] },
  check: ({ suppressions = [] }) =>
    suppressions.map((suppression): Observation => {
      const { kind, at, rule = "", about = "" } = suppression;
      const [headline, text] = wordsOf(suppression);
      return {
        at,
        in: [],
        subject: `${rule} ${about}`.trim(),
        maxSeverity: kind === "baseline" ? "info" : undefined,
        message: () => [headline],
        remedies: [{ text }],
      };
    }),
});

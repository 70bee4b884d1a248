import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const withText = (text: string) => ({ "AGENTS.md": `# Rules\n\n${text}\n\n${lines(100)}` });
const rows = (texts: string[], severity?: string) =>
  Object.fromEntries(
    texts.map((text) => [text, { files: withText(text), finds: severity ? [`AGENTS.md:3 ${severity}`] : [] }]),
  );

ruleTable("volatile-content", {
  ...rows([
    "We moved to Postgres on 2025-03-14 at 10:30.",
    "The schema was last updated 2025-03-14, so older dumps fail.",
    "- 2026-01-05: chose pnpm",
    "Write notes to memory/{{date}}.md.",
    "Use the current date in file names, as in 2026-01-05.",
    "Logs start with `Generated at: 2026-01-05T10:00:00Z`.",
    "```\nCurrent time: 2026-01-05 10:00\n```",
    "1. Start a report with\n\n   ```\n   Generated: 2026-01-05\n   ```",
    "For example:\n- Timestamp: 2026-01-05T10:00:00Z",
    "## Report template\nGenerated: {{date}}",
    "- Session ID: passed in a header",
    "- Timestamp: `2026-01-05T10:00:00Z`",
    "- **timestamp**: ISO 8601",
    "我们在2025年3月14日迁移了数据库。",
    "例如：\n生成时间：2026-01-05 10:00",
  ]),
  ...rows(
    [
      "Current time: 2026-01-05 10:00",
      "Today is Monday, January 5, 2026.",
      "<!-- Generated at 2026-01-05T10:00:00Z by docs-sync -->",
      "**Generated:** 2026-01-05",
      "Last updated: 2026-01-05T10:00:12Z",
      "Session ID: 9f1c2a7e-4b3d",
      "- Run count: 412",
      "Today's date is {{date}}.",
      "Current date: $(date +%F)",
      "生成时间：2026年1月5日 10:00",
      "当前时间: {{now}}",
    ],
    "warning",
  ),
  ...rows(
    ["_Last updated: 2026-01-05_", "Built from the plans. Last updated: Jan 5, 2026", "> 最后更新：2026年1月5日"],
    "info",
  ),
  "a stamp past the cut": { files: { "AGENTS.md": `${lines(700)}Current time: 10:00\n` } },
  "the cost": {
    files: withText("Current time: 10:00"),
    finds: ["AGENTS.md:3 warning"],
    says: ["tokens of the base prompt again"],
  },
});

import { ruleTable } from "../support/rule-table.ts";

const rule = (frontmatter: string) => ({
  ".claude/rules/sql.md": `---\n${frontmatter}\n---\nName every constraint.\n`,
});

ruleTable("unscoped-rule", {
  "a scoped rule": { files: rule('paths: ["**/*.sql"]') },
  "a rule that was never meant to be scoped": { files: rule("description: SQL") },
  "another agent's key": {
    files: rule('globs: "**/*.sql"'),
    finds: [".claude/rules/sql.md:2 warning"],
    says: ["paths"],
  },
});

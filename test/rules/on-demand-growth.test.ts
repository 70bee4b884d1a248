import { ruleTable } from "../support/rule-table.ts";
import { lines, skill } from "../support/text.ts";

const scoped = (glob: string, tag: string) => `---\npaths: "${glob}"\n---\n${lines(500, tag)}`;

ruleTable("on-demand-growth", {
  "rules that no one file brings in together": {
    files: {
      ".claude/rules/a.md": scoped("**/*.ts", "a"),
      ".claude/rules/b.md": scoped("**/*.py", "b"),
      "x.ts": "",
      "x.py": "",
    },
  },
  "rules that one file does": {
    files: {
      ".claude/rules/a.md": scoped("**/*.ts", "a"),
      ".claude/rules/b.md": scoped("src/**", "b"),
      "src/x.ts": "",
    },
    finds: [".claude/rules/a.md:1 warning"],
    says: ["Reading src/x.ts", ".claude/rules/b.md"],
  },
  "a large skill, once for two agents": {
    files: { ".agents/skills/one/SKILL.md": skill("one") + lines(900) },
    agents: ["codex", "opencode"],
    finds: [".agents/skills/one/SKILL.md:1 warning"],
    says: ["Codex and OpenCode"],
  },
});

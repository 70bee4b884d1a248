import { ruleTable } from "../support/rule-table.ts";
import { skill } from "../support/text.ts";

const path = ".agents/skills/one/SKILL.md";
const colon = { [path]: skill("one", "Ships it: then tags it") };

ruleTable("invalid-frontmatter", {
  "a colon that the agent repairs": { files: colon, agents: ["codex"] },
  "the same file in an agent that does not": {
    files: colon,
    agents: ["codex", "deepagents"],
    finds: [`${path}:3 error`],
    says: ["in Deep Agents", "still loads in Codex"],
  },
  "a BOM": { files: { [path]: `\uFEFF${skill("one")}` }, agents: ["codex"], finds: [`${path}:1 error`], says: ["BOM"] },
  "one fault in three agents": {
    files: { [path]: "---\nname: one\n---\n" },
    agents: ["codex", "opencode", "gemini-cli"],
    finds: [`${path}:1 error`],
  },
  "a lost description": {
    files: { ".claude/skills/one/SKILL.md": skill("one", '"Ships" it') },
    finds: [".claude/skills/one/SKILL.md:3 warning"],
  },
});

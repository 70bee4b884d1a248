import { ruleTable } from "../support/rule-table.ts";
import { skill } from "../support/text.ts";

const row = (folder: string, text: string, line?: number, ...says: string[]) => ({
  files: { [`.agents/skills/${folder}/SKILL.md`]: text },
  agents: ["codex"],
  finds: line ? [`.agents/skills/${folder}/SKILL.md:${line} info`] : [],
  says,
});

ruleTable("skill-spec", {
  "keys of an agent's own": row("one", skill("one", "Ships.", "model: opus\n")),
  "a name in another script": row("发布", skill("发布")),
  "a skill that is dropped anyway": row("one", "---\nname: Two\n---\n"),
  "another name than the folder's": row("one", skill("two"), 2, '"one"'),
  capitals: row("One", skill("One"), 2, "small letters"),
  "a long description": row("one", skill("one", "x".repeat(1025)), 3, "1024"),
  "YAML that only loads after a repair": row("one", skill("one", "Ships: fast"), 3, "valid YAML"),
});

import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";
import { skills } from "../support/text.ts";

const long = "Helps with one job. ".repeat(45).trim();

ruleTable("skill-listing-overflow", {
  "long descriptions that the agent does not send": {
    files: { "AGENTS.md": "Be brief.", ...skills(".agents/skills", 40, long) },
  },
  "shortened descriptions": {
    files: {
      ".codex/config.toml": "[features]\nomit_skill_descriptions = false",
      ...skills(".agents/skills", 40, long),
    },
    finds: [".agents/skills/s001/SKILL.md:3 error"],
    says: ["describe 40 skills in full", "s001, s002, s003, s004, s005 and 35 more", "skills.max_context_tokens"],
  },
  "dropped skills, once for all start folders": {
    files: {
      ".codex/config.toml": "[skills]\nmax_context_tokens = 100",
      "a/AGENTS.md": "Be brief.",
      ...skills(".agents/skills", 8),
    },
    finds: [".agents/skills/s006/SKILL.md:3 error"],
    says: ["Not listed at all: s006, s007 and s008", "100-token limit"],
  },
  "a listing shared with built-in skills": {
    files: openclawHome({}, skills("skills", 20, long)),
    finds: ["workspace/skills/s001/SKILL.md:3 error"],
    says: ["built-in entries", "maxSkillsPromptChars"],
  },
});

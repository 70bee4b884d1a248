import { ruleTable } from "../support/rule-table.ts";
import { lines, skill } from "../support/text.ts";

const SECURITY = `## Security\n${lines(3, "safe")}`;
const OLD = `## Old\n${lines(30, "old")}`;
const cut = (text: string) => ({ ".codex/config.toml": "project_doc_max_bytes = 1000\n", "AGENTS.md": text });

const SOUND = {
  ".codex/config.toml": "",
  "AGENTS.md": lines(3),
  "CLAUDE.md": "@AGENTS.md\n",
  ".claude/rules/source.md": '---\npaths: ["src/**"]\n---\nName things well.\n',
  ".claude/skills/ship/SKILL.md": skill("ship"),
  "src/a.ts": "",
};
/** A change to a sound repository. Null removes a file. */
const change = (files: object, before: object = SOUND) => ({
  before,
  files: Object.fromEntries(Object.entries({ ...before, ...files }).filter(([, text]) => text !== null)),
});
const AT_TOP = ["AGENTS.md:1 error"];

ruleTable("newly-lost-text", {
  "no base": { files: cut(OLD + SECURITY) },
  "no change": change({}),
  "sections swapped around a cut": {
    ...change(cut(OLD + SECURITY), cut(SECURITY + OLD)),
    finds: ["AGENTS.md:32 error"],
    says: ["lines 32-35 never reach Codex", 'Lost: "Security"'],
  },
  "a rule added past the cut, while less is lost in all": {
    ...change(cut(`## Old\n${lines(25, "old")}Never push to main.\n`), cut(OLD)),
    finds: ["AGENTS.md:27 error"],
    says: ["line 27 never reaches"],
  },
  "lost lines deleted": change(cut(`## Old\n${lines(25, "old")}`), cut(OLD)),
  "lost lines formatted anew": change(cut(OLD.replace("- old 29:", "* **old 29**:")), cut(OLD)),
  "a lost line lightly edited": change(cut(OLD.replace("old 29: run the tests", "old 29: run the suite")), cut(OLD)),
  "a new cut, which has its own error": change(cut(OLD), cut(lines(3))),

  "a mistyped import": { ...change({ "CLAUDE.md": "@AGENT.md\n" }), finds: AT_TOP, says: ["Claude Code"] },
  "a dropped import": { ...change({ "CLAUDE.md": "Be brief.\n" }), finds: AT_TOP, says: ["Add the line @AGENTS.md"] },
  "an import put in a fence": { ...change({ "CLAUDE.md": "```\n@AGENTS.md\n```\n" }), finds: AT_TOP },
  "an empty override": { ...change({ "AGENTS.override.md": "" }), finds: AT_TOP, says: ["Codex", "override"] },
  "a limit of zero": { ...change({ ".codex/config.toml": "project_doc_max_bytes = 0\n" }), finds: AT_TOP },
  "an exclusion of every file": {
    ...change({ ".claude/settings.json": { claudeMdExcludes: ["**/*.md"] } }),
    finds: ["AGENTS.md:1 error", ".claude/rules/source.md:4 error", "CLAUDE.md:1 error"],
    says: ["claudeMdExcludes"],
  },
  "a skill one folder deeper": {
    ...change({ ".claude/skills/ship/SKILL.md": null, ".claude/skills/ops/ship/SKILL.md": skill("ship") }),
    finds: [".claude/skills/ops/ship/SKILL.md:2 error"],
  },
  "a file renamed out of reach": {
    ...change({ "AGENTS.md": null, "AGENT.md": lines(3) }),
    finds: ["AGENT.md:1 error"],
  },
  "a mistyped scope": {
    ...change({ ".claude/rules/source.md": SOUND[".claude/rules/source.md"].replace("src", "scr") }),
    finds: [".claude/rules/source.md:4 error"],
  },
  "a comment around the text": { ...change({ "AGENTS.md": `<!--\n${lines(3)}-->\n` }), finds: ["AGENTS.md:2 error"] },
  "a name dropped from Gemini CLI's list": {
    ...change(
      { ".gemini/settings.json": {} },
      { ".gemini/settings.json": { context: { fileName: "RULES.md" } }, "RULES.md": lines(3) },
    ),
    finds: ["RULES.md:1 error"],
  },
  "an entry dropped from OpenCode's instructions": {
    ...change({ "opencode.json": {} }, { "opencode.json": { instructions: ["style.md"] }, "style.md": lines(3) }),
    finds: ["style.md:1 error"],
  },
  "a file moved below the root": {
    ...change({ "AGENTS.md": null, "api/AGENTS.md": lines(3) }, cut(lines(3))),
    finds: ["api/AGENTS.md:1 error"],
    says: ["only from other start folders, such as api"],
  },

  "deleted text": change({ "AGENTS.md": lines(1), ".claude/skills/ship/SKILL.md": null }),
  "deleted code that a rule was scoped to": change({ "src/a.ts": null }),
  "a renamed skill": change({ ".claude/skills/ship/SKILL.md": null, ".claude/skills/send/SKILL.md": skill("ship") }),
  "an import that becomes a link": change({ "CLAUDE.md": "Read [the rules](AGENTS.md).\n" }),
  "an agent that is given up": change({ ".codex/config.toml": null }),
  "a file retired with a comment": change({
    "CLAUDE.md": "Be brief.\n",
    "AGENTS.md": `<!-- agent-budget-disable newly-lost-text -->\n${lines(3)}`,
  }),
  "a new start folder above a template": change(
    { "app/CLAUDE.md": "Be brief.\n" },
    { "CLAUDE.md": lines(3), "app/template/CLAUDE.md": lines(3, "sample") },
  ),
  "a folder's file that now loads on demand": change(
    { "CLAUDE.md": "Be brief.\n" },
    { "CLAUDE.md": "@specs/CLAUDE.md\n", "specs/CLAUDE.md": lines(3), "api/CLAUDE.md": lines(3, "api") },
  ),
});

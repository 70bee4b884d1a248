import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill } from "../support/text.ts";

const SHIP = ".deepagents/skills/ship/SKILL.md";
const memory = (text) => ({ ".deepagents/AGENTS.md": text });
const ALTERED = [".deepagents/AGENTS.md:1 warning altered-text"];

mistakeTable("deepagents", {
  "memory has two dollar signs in a row": { files: memory("Log the pid with $$.\n"), finds: ALTERED },
  "memory has a dollar sign before a quote": { files: memory("Split on $'\\n'.\n"), finds: ALTERED, says: ["tokens"] },
  "memory has a dollar sign before an ampersand": { files: memory("Replace it with $& again.\n"), finds: ALTERED },
  "inline code in memory ends in a dollar sign": { files: memory("Names match `^\\w+$` here.\n"), finds: ALTERED },
  "a description has two dollar signs in a row": {
    files: { [SHIP]: skill("ship", "Saves $$ on hosting.") },
    finds: [`${SHIP}:3 warning altered-text`],
  },
  "both memory files hold the same text": {
    files: { ...memory(lines(20)), "AGENTS.md": lines(20) },
    finds: ["AGENTS.md:1 warning duplicate-content"],
  },
  "the only rules are in CLAUDE.md": {
    files: { [SHIP]: skill("ship"), "CLAUDE.md": "Use pnpm.\n" },
    finds: ["CLAUDE.md:1 warning unread-file"],
  },
  "a package has its own AGENTS.md": {
    files: { ...memory("Use pnpm.\n"), "pkg/AGENTS.md": "Use tabs.\n" },
    finds: ["pkg/AGENTS.md:1 warning unread-file"],
  },
  "memory counts on an import": {
    files: { "AGENTS.md": "# Rules\n\n@docs/style.md\n", "docs/style.md": "Use tabs.\n" },
    finds: ["AGENTS.md:3 warning broken-import"],
  },
  "a description is one character too long": {
    files: { [SHIP]: skill("ship", "x".repeat(1025)) },
    finds: [`${SHIP}:3 warning truncated-description`],
  },
  "a description has a colon and no quotes": {
    files: { [SHIP]: skill("ship", "Use when: you release.") },
    finds: [`${SHIP}:3 error invalid-frontmatter`],
  },
  "CRLF follows a quoted last value": {
    files: { [SHIP]: skill("ship", '"Ships."').replaceAll("\n", "\r\n") },
    finds: [`${SHIP}:3 warning invalid-frontmatter`],
    says: ["LF line ends"],
  },
  "memory has another name": {
    files: { ".deepagents/agent.md": "Run the tests.\n" },
    finds: [".deepagents/agent.md:1 warning unread-file"],
    says: [".deepagents/AGENTS.md"],
  },
  "a project's skill sits where a personal one would": {
    files: { ".deepagents/agent/skills/ship/SKILL.md": skill("ship") },
    finds: [".deepagents/agent/skills/ship/SKILL.md:1 warning unread-file"],
  },
  "a skill has no name": {
    files: { [SHIP]: "---\ndescription: Ships.\n---\n" },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
  },
  "a skill has no description": {
    files: { [SHIP]: "---\nname: ship\n---\n" },
    finds: [`${SHIP}:1 error invalid-frontmatter`],
  },
  "a skill sits two folders down": {
    files: { ".deepagents/skills/team/ship/SKILL.md": skill("ship") },
    finds: [".deepagents/skills/team/ship/SKILL.md:1 warning unread-file"],
  },
  "a SKILL.md at the top hides the folders beside it": {
    files: { [SHIP]: skill("ship"), ".deepagents/skills/SKILL.md": skill("skills") },
    finds: [`${SHIP}:1 warning shadowed-file`],
  },
  "a personal Claude skill beats the project's of that name": {
    files: { [SHIP]: skill("ship"), "~/.claude/skills/ship/SKILL.md": skill("ship", "Mine.") },
    user: true,
    finds: [`${SHIP}:1 warning shadowed-file`],
    says: ["~/.claude/skills/ship/SKILL.md"],
  },
});

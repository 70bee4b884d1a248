import { ruleTable } from "../support/rule-table.ts";

const deep = (levels: number) => `{"env": ${"[".repeat(levels)}${"]".repeat(levels)}}`;

ruleTable("unchecked-file", {
  "ordinary files": { files: { "AGENTS.md": "Be brief.", "CLAUDE.md": { link: "AGENTS.md" } } },
  "a usual .gitignore": {
    files: { "AGENTS.md": "Be brief.", ".gitignore": "# * * * * * * * *\nreport.[0-9]*.[0-9]*.[0-9]*.[0-9]*.json\n" },
  },
  "a loop that no agent looks at": { files: { "AGENTS.md": "Be brief.", "src/a": { link: "a" } } },
  "nesting within the limit": { files: { ".claude/settings.json": deep(100) } },
  "nesting past the limit": {
    files: { ".claude/settings.json": deep(101) },
    finds: [".claude/settings.json:1 warning"],
    says: ["more than 100 levels"],
  },
  "an import of a loop": {
    files: { "CLAUDE.md": "@a.md", "a.md": { link: "a.md" } },
    finds: ["a.md:1 warning"],
    says: ["loop"],
  },
  "a link that leaves the repository": {
    files: { "CLAUDE.md": { link: "../CLAUDE.md" } },
    agents: ["claude-code"],
    finds: ["CLAUDE.md:1 info"],
    says: ["--user"],
  },
});

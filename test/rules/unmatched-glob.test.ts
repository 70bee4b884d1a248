import { ruleTable } from "../support/rule-table.ts";

const CODE = { "src/db.ts": "" };
const rule = (frontmatter: string) => `---\n${frontmatter}\n---\nName things well.\n`;
const scoped = (name: string, ...paths: string[]) => ({
  [`.claude/rules/${name}.md`]: rule(`paths: ${JSON.stringify(paths)}`),
});
const PROJECT = { "AGENTS.md": "Be brief.\n", "examples/a/AGENTS.md": "Be kind.\n" };

ruleTable("unmatched-glob", {
  "a pattern that matches": { files: { ...CODE, ...scoped("a", "src/**/*.ts") } },
  "one of two that matches": { files: { ...CODE, ...scoped("a", "**/*.tsx", "**/*.ts") } },
  "Claude Code's paths": {
    files: { ...CODE, ...scoped("a", "scr/**/*.ts") },
    finds: [".claude/rules/a.md:2 warning"],
    says: ['"scr/**/*.ts"', "Claude Code"],
  },
  "Cursor's globs": {
    files: { ...CODE, ".cursor/rules/a.mdc": rule("globs: scr/**/*.ts") },
    finds: [".cursor/rules/a.mdc:2 warning"],
  },
  "Copilot's applyTo": {
    files: { ...CODE, ".github/instructions/a.instructions.md": rule('applyTo: "scr/**/*.ts"') },
    finds: [".github/instructions/a.instructions.md:2 warning"],
  },
  "files that git ignores": { files: { ".gitignore": "dist/\n", ...scoped("a", "dist/**") } },
  "a folder that is kept for files to come": { files: { "src/.gitkeep": "", ...scoped("a", "src/ui/**") } },
  "such a folder once it has code": {
    files: { ...CODE, "src/.gitkeep": "", ...scoped("a", "src/iu/**") },
    finds: [".claude/rules/a.md:2 warning"],
  },
  "a template": {
    files: { "src/.gitkeep": "", ...scoped("a", "src/ui/**"), ...scoped("b", "src/ai/**"), ...scoped("c", "tests/**") },
  },
  "our own patterns that match": {
    files: PROJECT,
    config: { startFolders: ["examples/*"], overrides: [{ files: ["AGENTS.md"], budget: { file: 50 } }] },
  },
  "an override": {
    files: PROJECT,
    config: { overrides: [{ files: ["AGENT.md"], budget: { file: 50 } }] },
    finds: ["agent-budget.config.json:5 warning"],
    says: ["overrides[0].files"],
  },
  "a start folder": {
    files: PROJECT,
    config: { startFolders: ["exmaples/*"] },
    finds: ["agent-budget.config.json:3 warning"],
  },
  "a scoped rule under --strict": {
    files: { ...CODE, ...scoped("a", "scr/**") },
    strict: true,
    finds: [".claude/rules/a.md:2 error"],
  },
});
